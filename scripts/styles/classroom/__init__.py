"""What parents and teachers hand over: worksheets, activity pages, drawings and screenshots."""

from styles.classroom import books, drawings, paths, screens, worksheets

STYLES = [
    worksheets.name_and_date,
    worksheets.holiday_shape,
    worksheets.letter_of_the_week,
    worksheets.counting_path,
    worksheets.colouring_page,
    books.corner_pictures,
    books.round_to_the_middle,
    books.hedge_garden,
    books.picture_puzzle,
    books.menu_placemat,
    paths.town_roads,
    paths.first_maze,
    paths.burrow,
    paths.winding_lanes,
    drawings.pencil_on_squares,
    drawings.pen_in_a_notebook,
    drawings.crayon_tracks,
    screens.generator_download,
    screens.phone_game,
    screens.browser_blocks,
]
