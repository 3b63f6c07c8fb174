"""Makes the stored results. Each function's name is that of its record."""

from typing import Any

import numpy as np

from baskin77.engine.options import AS_PROGRAMMED
from baskin77.engine.replay import replay_variants
from baskin77.inference import stored
from baskin77.inference.calibrate import calibrate
from baskin77.inference.compare import UNFITTED, Yardstick, measures
from baskin77.inference.ensemble import central_set
from baskin77.inference.evidence import weigh_defects
from baskin77.inference.fingerprint import fingerprints
from baskin77.inference.synthetic import trial
from baskin77.inputs.deck import deck_text
from baskin77.inputs.populations import BUNDLED_DECK, study_deck
from baskin77.output import progress_bar, write_whole
from baskin77.programs.run import run
from baskin77.study import printed
from baskin77.study.cells import as_array, rounded
from baskin77.study.design import KEYS

MEMBERS = STUDIES = 20
REPLAYS = 150  # of each member


def synthetic(seed: int) -> Any:
    return [trial((seed, 1, i)) for i in progress_bar("Studies", STUDIES, True, range(STUDIES))]


def ensemble(seed: int) -> Any:
    """Member i is what `baskin77 calibrate --seed i` writes."""
    seeds = range(1, MEMBERS + 1)
    fits = [calibrate(seed=i) for i in progress_bar("Members", MEMBERS, True, seeds)]
    central = central_set([each.populations for each in fits], (seed, 2))
    write_whole(stored.ENSEMBLE_DECK, "".join(each.deck for each in fits))
    write_whole(BUNDLED_DECK, deck_text(population.matrix for population in central))
    return [
        {
            "command": f"baskin77 calibrate --seed {i}",
            "rms_z": float(np.sqrt(np.mean(each.summary["rms_z"] ** 2))),
            "set_aside": each.cells.query("not used")[KEYS].to_numpy().tolist(),
        }
        for i, each in zip(seeds, fits, strict=True)
    ]


def replays(seed: int) -> Any:
    """How each member predicts the unfitted cells, and the stream's fingerprint."""
    members = [
        replay_variants(member, [AS_PROGRAMMED], REPLAYS, (seed, 3, i))[0]
        for i, member in enumerate(stored.ensemble())
    ]
    tables = as_array(printed.tables())
    z = np.array([Yardstick.of(m.table_cells).z(tables)[:, UNFITTED].ravel() for m in members])
    # The port's own tables, whose stream is known, test the estimate.
    both = as_array(printed.unsuspected()), rounded(as_array(run().cells))
    return {"members": measures(z), "fingerprints": fingerprints(members, both)}


def evidence(seed: int) -> Any:
    return weigh_defects(as_array(printed.unsuspected()), study_deck(), (seed, 4))
