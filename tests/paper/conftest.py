import pytest

from baskin77.reporting.paper.build import write_report
from tests.paper.pages import AGREEMENT, text


@pytest.fixture(scope="session")
def found(audit):
    return audit.findings


@pytest.fixture(scope="session")
def published(found):
    """The main text, for his tables."""
    return text(found)


@pytest.fixture(scope="session")
def written(audit, tmp_path_factory):
    return write_report(tmp_path_factory.mktemp("report"), audit, AGREEMENT, force=False)
