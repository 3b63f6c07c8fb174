"""What `audit` accepts, and what its JSON holds."""

import pytest

import baskin77
from baskin77.reporting.audit import Audit
from tests.reporting.test_evidence import CELL, CLAIM
from tests.reporting.test_summary import planted


def test_the_json_holds_only_the_rows_that_were_named():
    claims = [CLAIM, CLAIM._replace(claim="r2-forward")]
    found = planted(claims=claims, cells=[CELL, CELL._replace(population="M2")], seed=5)

    def counts(*names):
        data = Audit(found, names).as_dict()
        assert data["seed"] == 5 and "The tables reproduce." in data["summary"]
        assert all(type(each["main"]) is bool for each in data["claims"])
        return len(data["claims"]), len(data["cells"])

    assert counts() == counts("ridge", "claims") == (2, 2)
    assert (counts("r2-forward"), counts("9c:M2:ridge")) == ((1, 0), (0, 1))
    assert "The tables reproduce." in Audit(found)._repr_html_()
    assert str(Audit(found)).startswith("Baskin (1977)")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "ridge-kcap"}, "named 'ridge-kcap'; did you mean ridge-k-cap"),
        ({"name": "9c:M1:ridg"}, "did you mean 9c:M1:ridge"),
        ({"name": "zzz"}, "no claim, defect or cell is named 'zzz'. A cell is"),
        ({"listing": 3}, "the listing must be a folder, not 3"),
        ({"replays": 39}, "from 40 to 10,000"),
        ({"replays": 10_001}, "from 40 to 10,000"),
    ],
)
def test_bad_arguments_are_refused_before_the_work(arguments, message):
    with pytest.raises(baskin77.InputError, match=message):
        baskin77.audit(**arguments)


@pytest.mark.parametrize("value", [float("nan"), 1e9, -1e12])
def test_a_missing_or_absurd_cell_is_named(value):
    tables = baskin77.tables()
    tables.loc[tables.eval("population == 'H2' and n == 50 and metric == 'mse'"), "value"] = value
    with pytest.raises(baskin77.InputError, match="H2, N=50, forward, mse is .* impossibly large"):
        baskin77.audit(tables)
