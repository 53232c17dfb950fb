from fuzzing import fuzz_conversations, fuzz_saves, fuzz_sentences


def test_the_sentence_reader():
    assert {bool(reading.intents) for reading in fuzz_sentences(1000)} == {True, False}


def test_the_save_reader():
    assert set(fuzz_saves(1000)) == {True, False}


def test_whole_conversations():
    replies = list(fuzz_conversations(2000))
    assert sum(map(bool, replies)) > 1900
    assert not any("\x1b" in line.text or "\0" in line.text for reply in replies for line in reply)
