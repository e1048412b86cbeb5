"""What `hint` marks in a drawing, it marks on the player's own photo too."""

import pytest

from .support import PHOTO, opened


@pytest.mark.slow
def test_a_hint_shades_its_runs_and_frames_its_cell(cli, tmp_path):
    import numpy as np

    from kakuro_smt.pictures.photo import RED

    pictures = {}
    for reveal in ("check", "where", "step"):
        assert cli("hint", PHOTO, "--reveal", reveal, "-o", "hint.png").code == 0
        pictures[reveal] = np.asarray(opened((tmp_path / "hint.png").read_bytes()))
    assert (pictures["where"] != pictures["check"]).any()
    framed = [reveal for reveal, pixels in pictures.items() if (pixels == RED).all(2).any()]
    assert framed == ["step"]
