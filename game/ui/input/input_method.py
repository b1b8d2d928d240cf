"""Tells an input method where to list its candidates."""

from functools import lru_cache

import pygame

# It is told only of a change, which can be slow.
place_candidates = lru_cache(maxsize=1)(pygame.key.set_text_input_rect)

# On macOS, SDL forgets the place whenever text input stops or the window loses the keyboard.
forget_place = place_candidates.cache_clear
