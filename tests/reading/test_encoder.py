import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import sentencepiece
from safetensors.numpy import save_file

from askwright.errors import EncoderError
from askwright.reading.meaning.download import convert
from askwright.reading.meaning.encoder import TOKENIZER, Encoder, is_ready

WIDTH, WORDS = 16, 32


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The hub's files for a tiny model with random weights."""
    folder = tmp_path_factory.mktemp("hub")
    config = {"num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12}
    config |= {"hidden_size": WIDTH, "vocab_size": WORDS}
    (folder / "config.json").write_text(json.dumps(config))
    with (folder / TOKENIZER).open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(["a few words"]), model_writer=file, model_type="char"
        )
    rows = {"word": WORDS, "position": 128, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (n, WIDTH) for name, n in rows.items()}
    layer = "encoder.layer.0"
    linear = [f"attention.self.{part}" for part in ("query", "key", "value")]
    for name in [*linear, "attention.output.dense", "intermediate.dense", "output.dense"]:
        shapes |= {f"{layer}.{name}.weight": (WIDTH, WIDTH), f"{layer}.{name}.bias": WIDTH}
    for name in ["embeddings", f"{layer}.attention.output", f"{layer}.output"]:
        shapes |= {f"{name}.LayerNorm.weight": WIDTH, f"{name}.LayerNorm.bias": WIDTH}
    random = np.random.default_rng(0)
    weights = {name: random.random(shape, np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    return folder


def test_a_sentence_lies_near_its_translation(encoder):
    english, chinese, other = encoder.embed(["I can't sleep", "我睡不着", "The bus is late"])
    assert english @ chinese > 0.85 > 0.4 > english @ other


def test_a_vector_depends_on_neither_its_batch_nor_its_thread(encoder):
    texts = ["one cat", "two dogs", "", "many words " * 10_000]
    with ThreadPoolExecutor(4) as pool:
        alone = np.concatenate(list(pool.map(lambda text: encoder.embed([text]), texts)))
    assert np.allclose(encoder.embed(texts), alone, atol=1e-3)
    assert np.allclose(np.linalg.norm(alone, axis=1), 1)


def test_converting_twice_at_once_gives_one_working_encoder(source, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(convert, [source] * 2, [tmp_path] * 2))
    assert Encoder(tmp_path).embed(["a word"]).shape == (1, WIDTH)


def test_a_cut_file_is_noticed_and_converting_again_mends_it(source, tmp_path):
    convert(source, tmp_path)
    (tmp_path / "model.bin").write_bytes(b"cut")
    with pytest.raises(EncoderError, match="askwright model download"):
        Encoder(tmp_path)
    convert(source, tmp_path)
    assert is_ready(tmp_path)


@pytest.mark.parametrize("name", ["model.bin", "config.json", "vocabulary.json", TOKENIZER])
def test_a_corrupt_file_is_an_encoder_error(source, tmp_path, name):
    convert(source, tmp_path)
    (tmp_path / name).write_bytes(b"x" * (tmp_path / name).stat().st_size)
    with pytest.raises(EncoderError, match="cannot be opened"):
        Encoder(tmp_path)


def test_a_failed_conversion_leaves_no_encoder(source, tmp_path):
    broken = shutil.copytree(source, tmp_path / "broken")
    (broken / "model.safetensors").write_bytes(b"cut")
    with pytest.raises(EncoderError, match="broken are damaged"):
        convert(broken, tmp_path / "encoder")
    assert not is_ready(tmp_path / "encoder")


class Hub(BaseHTTPRequestHandler):
    """Serves the tiny model as the hub would."""

    def do_HEAD(self):
        *_, revision, name = self.path.split("/")
        self.server.revisions.add(revision)
        content = (self.server.folder / name).read_bytes()
        self.send_response(200)
        self.send_header("X-Repo-Commit", revision)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(source):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.revisions = source, set()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def downloading(folder, port, **settings):
    """What a download says. The hub's library reads its settings once, so it needs a process."""
    code = (
        "import pathlib; from askwright.reading.meaning.download import download;"
        f"download(pathlib.Path({folder.name!r}))"
    )
    usual = {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "no_proxy": "*", "HF_HUB_OFFLINE": "0"}
    usual |= {"HF_HOME": str(folder.parent), "HF_HUB_CACHE": str(folder.parent / "hub")}
    return subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | usual | {"HF_HUB_DISABLE_TELEMETRY": "1"} | settings,
        cwd=folder.parent,
        capture_output=True,
        text=True,
        timeout=60,
    ).stderr


def test_one_commit_is_downloaded_and_then_serves_offline(hub, tmp_path):
    offline = partial(downloading, tmp_path / "offline", hub.server_port, HF_HUB_OFFLINE="1")
    assert "cannot be downloaded: HF_HUB_OFFLINE" in offline()
    assert downloading(tmp_path / "online", hub.server_port) == ""
    assert [len(revision) for revision in hub.revisions] == [40]
    assert offline() == ""
    assert is_ready(tmp_path / "offline")


def test_a_cache_that_cannot_be_written_is_not_blamed_on_the_network(hub, tmp_path):
    (tmp_path / "hub").write_text("a file where the folder should be")
    assert "Set HF_HUB_CACHE" in downloading(tmp_path / "encoder", hub.server_port)


def test_downloading_with_no_network_fails_at_once(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        said = downloading(tmp_path / "encoder", deaf.getsockname()[1])
    assert "EncoderError: The encoder cannot be downloaded from" in said


def test_importing_loads_nothing_heavy():
    code = (
        "import sys, askwright.reading.situations, askwright.reading.meaning.download;"
        "print({'numpy', 'ctranslate2', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
