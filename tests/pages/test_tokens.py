"""axe cannot judge text on the felt's texture, so the design tokens are checked directly."""

import re
from pathlib import Path

import pytest

SHEET = (Path(__file__).parents[2] / "static/css/tokens.css").read_text(encoding="utf-8")
LIGHT, DARK = (
    dict(re.findall(r"--([\w-]+): #(\w{6});", part)) for part in SHEET.split("@media", 1)
)
TEXT = ("ink", "muted", "gain", "loss")


def luminance(colour):
    channels = (value / 255 for value in bytes.fromhex(colour))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("colours", [LIGHT, LIGHT | DARK], ids=["light", "dark"])
@pytest.mark.parametrize(
    "ground", ["felt", "felt-lit", "felt-deep", "stock", "stock-sunk", "stock-field"]
)
def test_text_meets_wcag_aa_on_every_surface(colours, ground):
    surface = ground.partition("-")[0]
    for role in TEXT:
        dim, bright = sorted(luminance(colours[name]) for name in (ground, f"{surface}-{role}"))
        assert (bright + 0.05) / (dim + 0.05) >= 4.5, role
