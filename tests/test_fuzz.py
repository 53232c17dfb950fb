import fuzzing
import pytest
from fuzzing import fuzz_conversations, fuzz_saves, fuzz_sentences


@pytest.mark.slow
def test_the_sentence_reader():
    assert {bool(reading.intents) for reading in fuzz_sentences(250)} == {True, False}


def test_the_save_reader():
    assert set(fuzz_saves(400)) == {True, False}


def test_whole_conversations():
    replies = list(fuzz_conversations(600))
    assert sum(map(bool, replies)) > 570
    assert not any("\x1b" in line.text or "\0" in line.text for reply in replies for line in reply)


def test_questions_and_reports():
    assert all(fuzzing.fuzz_questions(150))
    assert sum(map(bool, fuzzing.fuzz_companion(300))) > 280


@pytest.mark.parametrize("fuzzer", [fuzzing.fuzz_editions, fuzzing.fuzz_messages])
def test_edition_files_and_messages(fuzzer):
    assert set(fuzzer(300)) == {True, False}
