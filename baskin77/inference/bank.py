"""The bank: made-up studies to learn from, and others held out to measure every error on."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from baskin77.arrays import Matrix
from baskin77.cache import remembered
from baskin77.engine.draws import Stream, generator
from baskin77.engine.options import AS_PROGRAMMED, Options
from baskin77.engine.workers import in_order
from baskin77.inference import studies
from baskin77.inference.implied import CellModel, linearised
from baskin77.inference.long_run import LongRunModel
from baskin77.inference.prior import draw_studies
from baskin77.inference.regression import Regression
from baskin77.inference.variants import VARIANTS, varied
from baskin77.output import progress_bar
from baskin77.study.cells import rounded
from baskin77.study.design import FITTED_N, SIZES

# Samples behind a long-run mean. Learning averages their noise out.
LEARNED_SAMPLES, HELD_OUT_SAMPLES, VARIANT_SAMPLES = 32, 64, 192
NESTING = {"either": slice(None), "independent": slice(0, None, 2), "nested": slice(1, None, 2)}
SEEN = [SIZES.index(FITTED_N)]
OURS = "ours"
_CHUNK = 10  # studies in one piece of work; even, so that the odd studies are the nested ones

Run = Callable[[np.random.Generator, Matrix], tuple[Matrix, ...]]


class Bank(NamedTuple):
    """Tables are by study, population, size and cell. In odd studies the sizes are nested."""

    size: int
    seed: int
    rho2: Matrix
    held_out: Matrix  # tables, rounded as printed
    programs: dict[str, Matrix]  # unrounded tables of OURS and OTHER_PROGRAMS, on the same studies
    cells: CellModel
    forecasts: dict[str, Regression]  # of linearised tables from N = 50 alone, by NESTING
    long_run: LongRunModel
    variants: dict[str, Matrix]  # long-run means by study, population, size, fit and metric


def bank_for(rho2: Matrix, size: int, seed: int, workers: int | None, progress: bool) -> Bank:
    """From the user's cache, unless anything that it depends on has changed."""
    key = rho2.tolist(), size, seed
    sources = ("engine/**/*.py", "inference/*.py", "study/*.py")
    return remembered("bank", key, sources, lambda: _build(rho2, size, seed, workers, progress))


@threadpool_limits.wrap(1)
def _build(rho2: Matrix, size: int, seed: int, workers: int | None, progress: bool) -> Bank:
    held = size // 8 * 2  # a quarter, since the errors have heavy tails
    counts: dict[Run, int] = {
        _to_learn_from: size - held,
        _to_hold_out: held,
        _under_each_program: max(size // 30, 8),
        _in_each_variant: max(size // 90, 4),
    }

    def make_up(run: Run) -> list[Matrix]:
        def work(first: int) -> tuple[Matrix, ...]:
            rng = generator(seed, Stream.BANK, list(counts).index(run), first)
            return run(rng, draw_studies(rng, rho2, min(_CHUNK, counts[run] - first)))

        chunks = []
        for chunk in in_order(work, range(0, counts[run], _CHUNK), workers):
            chunks.append(chunk)
            bar.update(len(chunk[0]))
        return [np.concatenate(arrays) for arrays in zip(*chunks, strict=True)]

    with progress_bar("Making up studies", sum(counts.values()), progress) as bar:
        unrounded, targets = make_up(_to_learn_from)
        held_out, truths = make_up(_to_hold_out)
        programs = make_up(_under_each_program)
        variants = make_up(_in_each_variant)
    learned = rounded(unrounded)
    return Bank(
        size=size,
        seed=seed,
        rho2=rho2,
        held_out=held_out,
        programs=dict(zip([OURS, *studies.OTHER_PROGRAMS], programs, strict=True)),
        cells=CellModel.learn(unrounded, held_out),
        forecasts={
            name: Regression.learn(learned[some][:, :, SEEN], linearised(learned[some]))
            for name, some in NESTING.items()
        },
        long_run=LongRunModel.learn(learned, targets, held_out, truths),
        variants=dict(zip(VARIANTS, variants, strict=True)),
    )


def _as_he_ran_them(rng: np.random.Generator, drawn: Matrix, programs: list[Options]) -> Matrix:
    """Tables by program and study."""
    each = [studies.tables(rng, study, i % 2 == 1, programs) for i, study in enumerate(drawn)]
    return np.stack(each, axis=1)


def _to_learn_from(rng: np.random.Generator, drawn: Matrix) -> tuple[Matrix, ...]:
    (tables,) = _as_he_ran_them(rng, drawn, [AS_PROGRAMMED])
    # Studies share samples here, and populations do not, so a mean over populations is steadier.
    targets = [studies.long_run(rng, column, LEARNED_SAMPLES) for column in drawn.swapaxes(0, 1)]
    return tables, np.stack(targets, axis=1)


def _to_hold_out(rng: np.random.Generator, drawn: Matrix) -> tuple[Matrix, ...]:
    """Each has two independent long-run means, so that their noise can be told from our error."""
    (tables,) = _as_he_ran_them(rng, drawn, [AS_PROGRAMMED])
    truths = [[studies.long_run(rng, study, HELD_OUT_SAMPLES) for _ in "ab"] for study in drawn]
    return rounded(tables), np.array(truths)


def _under_each_program(rng: np.random.Generator, drawn: Matrix) -> tuple[Matrix, ...]:
    return tuple(_as_he_ran_them(rng, drawn, [AS_PROGRAMMED, *studies.OTHER_PROGRAMS.values()]))


def _in_each_variant(rng: np.random.Generator, drawn: Matrix) -> tuple[Matrix, ...]:
    return tuple(
        np.array([studies.long_run(rng, varied(study, name), VARIANT_SAMPLES) for study in drawn])
        for name in VARIANTS
    )
