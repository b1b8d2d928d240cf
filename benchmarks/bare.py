"""The floors for the window: the least that a pygame game with numpy could do.

python -m benchmarks.bare (input | fade | redraw) WIDTH HEIGHT SECONDS

It opens a window and prints `ready`. Then it reads input 60 times a second, and each time draws
nothing, or repaints one fading sprite, or redraws a backdrop and six sprites. At the end it prints
how long each frame took. It takes every shortcut that the game takes.
"""

import math
import os
import sys
import time

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.modules["pkg_resources"] = None  # type: ignore[assignment]

import numpy  # noqa: E402, F401
import pygame  # noqa: E402

STEP = 1 / 60
PULSE_STEPS = 96


def main() -> None:
    width, height, seconds = map(int, sys.argv[2:])
    pygame.display.init()
    window = pygame.display.set_mode((width, height), pygame.RESIZABLE)
    window.fill((29, 20, 72))
    pygame.display.flip()
    print('{"event": "ready"}', flush=True)

    backdrop, side = window.copy(), height // 4
    sprite = pygame.Surface((side, side), pygame.SRCALPHA)
    pygame.draw.circle(sprite, (255, 176, 46, 200), (side // 2, side // 2), side // 2, side // 8)
    area = sprite.get_rect(center=window.get_rect().center)

    def fade(step: int) -> None:
        alpha = round(172 + 83 * math.cos(math.tau * step / PULSE_STEPS))
        if alpha != sprite.get_alpha():
            sprite.set_alpha(alpha)
            window.blit(backdrop, area, area)
            window.blit(sprite, area)
            pygame.display.update(area)

    def redraw(step: int) -> None:
        window.blit(backdrop, (0, 0))
        for index in range(6):
            window.blit(sprite, (width // 3 + index % 3 * side, height // 4 + index // 3 * side))
        pygame.display.flip()

    draw = {"input": lambda step: None, "fade": fade, "redraw": redraw}[sys.argv[1]]
    frames = []
    for step in range(round(seconds / STEP)):
        start = time.perf_counter()
        pygame.event.get()
        draw(step)
        frames.append(time.perf_counter() - start)
        time.sleep(max(0.0, STEP - frames[-1]))
    print(f'{{"event": "figures", "values": {frames}}}', flush=True)


if __name__ == "__main__":
    main()
