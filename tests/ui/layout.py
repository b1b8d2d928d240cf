"""What can be wrong with a screen's layout."""

from itertools import combinations

from game import i18n
from game.ui.controls import Kind
from game.ui.geometry import Box
from game.ui.widgets.banners import Banners

CUT_SHORT = "…"
MEANT_TO_TRAIL_OFF = {"Address…"}


def overlap(a, b):
    return abs(a.x - b.x) < (a.width + b.width) / 2 - 0.5 and (
        abs(a.y - b.y) < (a.height + b.height) / 2 - 0.5
    )


def inside(box, outer):
    slack = outer._replace(width=outer.width + 1, height=outer.height + 1)
    return slack.contains(box.left, box.top) and slack.contains(box.right, box.bottom)


def faults(canvas):
    window = Box(0, 0, canvas.width, canvas.height)
    trailing_off = {i18n._(text).upper() for text in MEANT_TO_TRAIL_OFF}
    for name, box, *_ in canvas.controls + canvas.labels:
        if not inside(box, window):
            yield f"{name} is outside the window"
    for things in (canvas.controls, canvas.labels):
        for a, b in combinations(things, 2):
            if overlap(a.box, b.box):
                yield f"{a[0]} overlaps {b[0]}"
    for label in canvas.labels:
        if label.text.endswith(CUT_SHORT) and label.text.upper() not in trailing_off:
            yield f"{label.text} is cut short"
        if label.size * canvas.art.unit < min(canvas.art.size) / 36 - 0.01:
            yield f"{label.text} is too small"
        for control in canvas.controls:
            if overlap(label.box, control.box) and not inside(label.box, control.box):
                yield f"{label.text} crosses the edge of {control.id}"
    prompts = [control.box for control in canvas.controls if control.kind is Kind.PROMPT]
    pressable = [each for each in canvas.labels if canvas.control_at(each.box.x, each.box.y)]
    is_rebinding = canvas.control("restore")  # whose rows name the actions, and do none of them
    for a, b in combinations([] if is_rebinding else pressable, 2):
        in_strip = [any(overlap(each.box, box) for box in prompts) for each in (a, b)]
        if a.text == b.text and len(a.text) > 2 and in_strip == [False, True]:
            yield f"the prompt {a.text} repeats a button"
    if len({control.id for control in canvas.controls}) < len(canvas.controls):
        yield "two controls share a name"


def under_a_notice(canvas, text):
    under, frames, notices = [*canvas.labels, *canvas.controls], [], Banners()
    canvas.frame = lambda box, *_: frames.append(box)
    notices.add(text)
    notices.draw(canvas)
    (banner,) = frames
    uncropped = inside(banner, Box(0, 0, 0.94 * canvas.width, 0.94 * canvas.height))
    found = [] if uncropped else ["a notice lies where televisions crop"]
    return found + [f"a notice covers {each[0]}" for each in under if overlap(banner, each.box)]
