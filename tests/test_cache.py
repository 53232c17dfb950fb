import pytest

from parlour import cache

calls = []


def shout(text):
    calls.append(text)
    return text.upper()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "FOLDER", tmp_path)
    calls.clear()
    return tmp_path


def test_it_is_built_again_only_when_the_source_changes():
    assert [cache.built_once("x", shout, text) for text in ("a", "a", "b")] == ["A", "A", "B"]
    assert calls == ["a", "b"]


def test_a_damaged_file_or_a_missing_folder_costs_only_time(folder, monkeypatch):
    cache.built_once("x", shout, "a")
    (path,) = folder.glob("*.pickle")
    path.write_bytes(path.read_bytes()[:-3])
    assert cache.built_once("x", shout, "a") == "A"
    monkeypatch.setattr(cache, "FOLDER", folder / "none")
    assert cache.built_once("x", shout, "a") == "A"
    assert len(calls) == 3
