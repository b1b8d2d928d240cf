"""Saves each stop of the tour as a picture and as text, on whichever system this runs.

python -m tests.systems.screens FOLDER [--released-sprites]
"""

import io
import re
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from game.assets import sprite_path
from game.ui.render import art
from tests.ui.driver import Driver, use_dummy_display
from tests.ui.tour import tour


def load_svg_as_released(name, pixels):
    """As 1.0 did, which is right on Linux, and cropped or off centre on Windows."""
    source = sprite_path(name).read_text("utf-8")
    sized = re.sub(
        r'width="\d+" height="\d+"', f'width="{pixels}" height="{pixels}"', source, count=1
    )
    return pygame.image.load(io.BytesIO(sized.encode()), "sprite.svg")


def save_screens(folder, count=None):
    folder.mkdir(parents=True)
    with TemporaryDirectory() as data:
        game = Driver(data, (1280, 720))
        for name in islice(tour(game), count):
            if name == "main-continue":  # how far its demonstration has got depends on the network
                continue
            pygame.image.save(game.app.painter.picture(), folder / f"{name}.bmp")
            urls = (scene.mode and scene.mode.code_url for scene in game.app.router.scenes)
            codes = [url[-4:] for url in urls if url]  # a QR code holds a random Game ID
            (folder / f"{name}.txt").write_text(" ".join([game.text, *codes]), "utf-8")
        game.close()


if __name__ == "__main__":
    use_dummy_display()
    if "--released-sprites" in sys.argv:
        art.load_svg = load_svg_as_released
        save_screens(Path(sys.argv[1]), count=1)
    else:
        save_screens(Path(sys.argv[1]))
