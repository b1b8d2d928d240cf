"""Renders every screen to PNG, and remakes the README's pictures.

python -m tests.ui.gallery [FOLDER [LANGUAGE]]

With a language, it renders only that, wide and tall.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from game.i18n import speaking
from game.ui.render.art import Art
from tests.ui.driver import PERFECT_ROUND, SIZES, Driver, use_dummy_display
from tests.ui.tour import LONGEST_NAMES, tour

ROOT = Path(__file__).parent.parent.parent
PICTURES = ROOT / "docs" / "pictures"
IN_THE_README = (
    "stays-on-break-0",
    "lobby-eight",
    "knockout-break-4",
    "knockout-podium",
    "arcade-last-introduction",
    "review-missed-block",
)
FILM_SIZE, FILM_RATE = (768, 432), 20


def render_screens(folder, sizes, suffix="", language=None, **settings):
    """Yields each screen's name and size with its picture, which is also saved."""
    with TemporaryDirectory() as data:
        game = Driver(data, (1280, 720))
        game.change(**settings)
        arts = [Art(size, game.settings.high_contrast) for size in sizes]
        own_art = game.app.screen.art
        for name in tour(game):
            for game.app.screen.art in arts:
                art = game.app.screen.art
                with speaking(language):
                    picture = game.app.painter.picture()
                yield name, art.size, picture
                path = folder / "{}x{}{}".format(*art.size, suffix) / f"{name}.png"
                path.parent.mkdir(parents=True, exist_ok=True)
                _image(picture).save(path, compress_level=1)
            game.app.screen.art = own_art
        game.close()


def film(path):
    """A round played from the main screen, through the same events as a player's mouse."""
    with TemporaryDirectory() as data:
        game, frames = Driver(data, FILM_SIZE), []

        def roll(seconds):
            for _ in range(round(seconds * FILM_RATE)):
                game.wait(1 / FILM_RATE)
                game.app.draw()
                frames.append(_image(game.app.window.surface))

        game.change(first_to=1)
        game.click("local", "start")
        game.wait(0.3)
        for ply, cell in enumerate(PERFECT_ROUND):
            game.hover(f"cell {cell}")
            roll(0.15 if ply < 6 else 0.6)
            game.click(f"cell {cell}")
            roll(0.3)
        roll(3.2)
        game.close()
    frames[0].save(
        path,
        save_all=True,
        append_images=frames[1:],
        duration=1000 // FILM_RATE,
        loop=0,
        quality=80,
    )


def _image(surface):
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def main():
    use_dummy_display()
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "build" / "screens"
    if sys.argv[2:]:
        screens = render_screens(folder, ((1280, 720), (720, 1280)), language=sys.argv[2])
        print(f"{sum(1 for _ in screens)} screens are in {folder}")
        return
    PICTURES.mkdir(exist_ok=True)
    count = 0
    for name, size, picture in render_screens(folder, SIZES):
        count += 1
        if name in IN_THE_README and size == (1280, 720):
            _image(picture).save(PICTURES / f"{name}.png", optimize=True)
    count += sum(1 for _ in render_screens(folder, SIZES, "-long-names", **LONGEST_NAMES))
    count += sum(1 for _ in render_screens(folder, SIZES[1:2], "-contrast", high_contrast=True))
    film(PICTURES / "play.webp")
    print(f"{count} screens are in {folder}, and the README's pictures in {PICTURES}")


if __name__ == "__main__":
    main()
