from askwright.cli import encoder
from askwright.reading.meaning import download


def test_the_first_download_explains_the_next_wait_and_later_runs_are_silent(monkeypatch, capsys):
    fetched = []
    monkeypatch.delenv("ASKWRIGHT_ENCODER", raising=False)
    monkeypatch.setattr(download, "download", lambda folder, progress: fetched.append(folder))
    monkeypatch.setattr(encoder, "is_ready", fetched.__contains__)
    encoder.fetch_if_wanted()
    assert "its first reply is slow" in capsys.readouterr().err
    encoder.fetch_if_wanted()
    assert (len(fetched), capsys.readouterr().err) == (1, "")
