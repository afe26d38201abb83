import bz2
import gzip
import io
import lzma
import random
import zipfile

import pytest

from wsdb.errors import WsdbError
from wsdb.readers import streams
from wsdb.readers.streams import open_stream

CONTENT = random.Random(0).randbytes(500).hex().encode()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


PACKERS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zip": lambda content: zipped({"model": content}),
    "gzip in zip": lambda content: zipped({"model": gzip.compress(content)}),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file.txt"


def unpack(path, content, **options):
    path.write_bytes(content)
    with open_stream(path, **options) as stream:
        return b"".join(stream.blocks())


@pytest.mark.parametrize("packer", PACKERS)
def test_unpacks_by_content_and_reports_progress(path, monkeypatch, packer):
    monkeypatch.setattr(streams, "HEAD_BYTES", 100)
    monkeypatch.setattr(streams, "BLOCK_BYTES", 70)
    packed, steps = PACKERS[packer](CONTENT), []
    assert unpack(path, packed, progress=lambda *step: steps.append(step)) == CONTENT
    assert steps == sorted(steps)
    assert steps[-1] == (len(packed), len(packed))


@pytest.mark.parametrize("packer", PACKERS)
def test_cut_or_damaged_data_is_refused(path, packer):
    packed = PACKERS[packer](CONTENT)
    for damaged in (packed[:-1], packed[:200], packed[:200] + bytes(8) + packed[208:]):
        with pytest.raises(WsdbError, match=r"file\.txt.*cut short"):
            unpack(path, damaged)


def test_missing_folder_and_empty_are_refused(path):
    with pytest.raises(WsdbError, match="no such file"), open_stream(path):
        pass
    with pytest.raises(WsdbError, match="a folder"), open_stream(path.parent):
        pass
    for nothing in (b"", gzip.compress(b""), zipped({})):
        with pytest.raises(WsdbError, match="empty"):
            unpack(path, nothing)


def test_files_that_accompany_a_model_are_passed_over(path):
    members = {"README": b"?", "meta.json": b"?", "__MACOSX/._model": b"?", "v/": b"", "v/model": CONTENT}
    assert unpack(path, zipped(members)) == CONTENT


def test_a_member_is_chosen_by_name(path):
    archive = zipped({"v/50d.txt": b"small", "v/300d.txt": b"large"})
    assert unpack(path, archive, member="v/50d.txt") == b"small"
    assert unpack(path, archive, member="300d.txt") == b"large"
    with pytest.raises(WsdbError, match=r"several files.*--member: 'v/50d.txt', 'v/300d.txt'"):
        unpack(path, archive)
    with pytest.raises(WsdbError, match=r"no member '100d.txt'"):
        unpack(path, archive, member="100d.txt")
    with pytest.raises(WsdbError, match="not a zip"):
        unpack(path, CONTENT, member="50d.txt")


def test_an_archive_bomb_is_refused(path, monkeypatch):
    monkeypatch.setattr(streams, "EXPANSION_ALLOWANCE", 1000)
    with pytest.raises(WsdbError, match="more than 200 times its size"):
        unpack(path, gzip.compress(bytes(1_000_000)))


def test_an_overlong_line_is_refused(path):
    path.write_bytes(b"short\n" + b"x" * (streams.MAX_LINE_BYTES + 1))
    with pytest.raises(WsdbError, match="line 2 is longer"), open_stream(path) as stream:
        list(stream.lines())
