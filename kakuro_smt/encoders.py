"""In a checkout, this module stands in for the top-level folder `encoders/`.

A wheel holds that folder itself in this place, so `kakuro_smt.encoders` is the same in both.
"""

from encoders import *  # noqa: F403
