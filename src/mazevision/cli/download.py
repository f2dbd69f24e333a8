"""`mazevision download`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from mazevision.batch.reports.wording import printable
from mazevision.errors import MazevisionError
from mazevision.vision.nets import download as encoder


def download(
    folder: Annotated[
        str | None, Argument(metavar="[FOLDER]", help="Where to keep it; by default, the Hugging Face cache.")
    ] = None,
) -> None:
    """Fetch the encoder, a model that hard pages need (88 MB), for use offline.

    Otherwise the first page that needs it does.
    """
    try:
        path = encoder.download(folder)
    except MazevisionError as error:
        raise type(error)(f"The encoder is missing. {error}") from error
    print(printable(f"The encoder is in {path}"))
    if folder:
        print(printable(f"To use it, set {encoder.MODELS_FOLDER} to {Path(folder).absolute()}"))
