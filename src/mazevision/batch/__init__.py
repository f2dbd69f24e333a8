"""Many inputs: finding them, naming their outputs, running their pages in parallel and saving."""
