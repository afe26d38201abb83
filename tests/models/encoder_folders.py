"""A model folder small enough to check by hand: its network only looks each token up in a table."""

import json

import numpy as np

TOKENS = ["[UNK]", "[CLS]", "[SEP]", "cat", "dog", "hot", "Cat", "##s", "a", "the", "of", "1"]
TABLE = np.random.default_rng(0).normal(size=(len(TOKENS), 5)).astype("<f4")


def token_vectors(*tokens):
    return TABLE[[TOKENS.index(token) for token in ("[CLS]", *tokens, "[SEP]")]]


def write_encoder(folder, pooling=None, more_modules=(), mixes_batch=False):
    """`pooling` is the content of the pooling module's settings; without it the folder is a bare export."""
    (folder / "1_Pooling").mkdir(parents=True, exist_ok=True)
    (folder / "model.onnx").write_bytes(_network(mixes_batch))
    files = {"config.json": {"max_position_embeddings": 6}, "tokenizer.json": _tokeniser()}
    if pooling:
        modules = [("", "Transformer"), ("1_Pooling", "Pooling"), *((f"2_{name}", name) for name in more_modules)]
        files["modules.json"] = [
            {"path": path, "type": f"sentence_transformers.models.{name}"} for path, name in modules
        ]
        files["1_Pooling/config.json"] = pooling
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    return folder


def _tokeniser():
    vocabulary = {token: number for number, token in enumerate(TOKENS)}
    pieces = {"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100}
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordPiece", "vocab": vocabulary, **pieces},
    }


def _network(mixes_batch):
    """ONNX is a protocol buffer; the numbers are those of its fields."""

    def node(operator, inputs, output):
        return 1, _message(*((1, name) for name in inputs), (2, output), (4, operator))

    def value(name, element_type):
        return _message((1, name), (2, _message((1, _message((1, element_type))))))

    nodes = [node("Gather", ["table", "input_ids"], "looked_up")]
    if mixes_batch:
        nodes += [node("ReduceMean", ["looked_up"], "mean"), node("Sub", ["looked_up", "mean"], "last_hidden_state")]
    else:
        nodes.append(node("Identity", ["looked_up"], "last_hidden_state"))
    table = _message(*((1, size) for size in TABLE.shape), (2, 1), (8, "table"), (9, TABLE.tobytes()))
    graph = _message(*nodes, (2, "tiny"), (5, table), (11, value("input_ids", 7)), (12, value("last_hidden_state", 1)))
    return _message((1, 8), (7, graph), (8, _message((2, 13))))


def _message(*fields):
    encoded = b""
    for number, content in fields:
        if isinstance(content, int):
            encoded += _varint(number << 3) + _varint(content)
        else:
            data = content.encode() if isinstance(content, str) else content
            encoded += _varint(number << 3 | 2) + _varint(len(data)) + data
    return encoded


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
