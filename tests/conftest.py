import os

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real saves or settings, or depend on the locale."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PARLOUR_HOME", str(folder))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or every process compiles the code anew
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where every package is known to be installed, a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("PARLOUR_TEST_NO_SKIPS"):
        report.outcome = "failed"
    return report
