"""Puts a line that holds Arabic or Hebrew in a browser's order. pygame draws only left to right."""

from bidi import get_display
from bidi.mirror import MIRRORED

from game.match.graphemes import NON_JOINER

# Each moves with the character before it. No line has as many different clusters as this.
_TAGS = [chr(code) for code in range(0xE0020, 0xE0080)]
_END = "\ufff9"  # is in no name and has no direction. A tag that ended the line would not move.


def visual_order(clusters: list[str]) -> list[str]:
    """The library reorders code points, which would break up an emoji or a letter and its marks.

    So it is given only each cluster's first character, and a tag that stands for the whole. Where
    the tag comes back first, the text runs right to left.
    """
    cluster_for = dict(zip(_TAGS, dict.fromkeys(clusters), strict=False))
    tag_for = {cluster: tag for tag, cluster in cluster_for.items()}
    pairs = "".join(each[0] + tag_for[each] for each in clusters if each in tag_for)
    shown = get_display(pairs + _END).replace(_END, "")
    return [
        _turned(cluster_for[first]) if first in cluster_for else cluster_for[second]
        for first, second in zip(shown[::2], shown[1::2], strict=True)
    ]


def _turned(cluster: str) -> str:
    """A bracket faces the other way, and a non-joiner stays between the same two letters."""
    mirrored: str = MIRRORED.get(cluster, cluster)
    return NON_JOINER * (NON_JOINER in cluster) + mirrored.replace(NON_JOINER, "")
