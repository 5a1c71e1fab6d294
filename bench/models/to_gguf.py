"""Downloads a model and writes it in llama.cpp's format, with 8-bit weights.

usage: to_gguf.py HUB_NAME FILE
It knows the two kinds that run.sh needs: SmolLM2, and BERT with a SentencePiece vocabulary.
"""

# run.sh installs the packages, so they may be missing where this is checked.
# mypy: disable-error-code="import-not-found"

import base64
import json
import sys
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (it lets NumPy read bfloat16)
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

Json = dict[str, Any]


def read(model: str, name: str) -> Any:
    return json.loads(Path(hf_hub_download(model, name)).read_bytes())


def add_tokens(out: gguf.GGUFWriter, tokens: list[str], tokenizer: Json) -> None:
    special = {token["id"] for token in tokenizer["added_tokens"]}
    kinds = [gguf.TokenType.NORMAL, gguf.TokenType.CONTROL]
    out.add_token_list(tokens)
    out.add_token_types([kinds[at in special] for at in range(len(tokens))])


def describe_chat_model(out: gguf.GGUFWriter, config: Json, tokenizer: Json) -> None:
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    vocabulary = tokenizer["model"]["vocab"]
    add_tokens(out, sorted(vocabulary, key=vocabulary.get), tokenizer)
    out.add_token_merges(tokenizer["model"]["merges"])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_add_bos_token(False)


def describe_encoder(out: gguf.GGUFWriter, config: Json, tokenizer: Json) -> None:
    out.add_layer_norm_eps(config["layer_norm_eps"])
    out.add_causal_attention(False)
    out.add_pooling_type(gguf.PoolingType.MEAN)
    out.add_token_type_count(config["type_vocab_size"])
    out.add_tokenizer_model("t5")
    pieces = tokenizer["model"]["vocab"]
    pieces += [[f"[PAD{at}]", -1e4] for at in range(len(pieces), config["vocab_size"])]
    tokens = [piece for piece, _ in pieces]
    add_tokens(out, tokens, tokenizer)
    out.add_token_scores([float(score) for _, score in pieces])
    charsmap = tokenizer["normalizer"]["precompiled_charsmap"]
    out.add_precompiled_charsmap(base64.b64decode(charsmap))
    out.add_add_space_prefix(True)
    out.add_remove_extra_whitespaces(True)
    out.add_bos_token_id(tokens.index("<s>"))
    out.add_eos_token_id(tokens.index("</s>"))
    out.add_unk_token_id(tokens.index("<unk>"))
    out.add_pad_token_id(tokens.index("<pad>"))
    out.add_add_bos_token(True)
    out.add_add_eos_token(True)


def convert(model: str, file: str) -> None:
    config = read(model, "config.json")
    chats = config["model_type"] == "llama"
    out = gguf.GGUFWriter(file, config["model_type"])
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    describe = describe_chat_model if chats else describe_encoder
    describe(out, config, read(model, "tokenizer.json"))
    if chats:
        out.add_chat_template(read(model, "tokenizer_config.json")["chat_template"])

    architecture = gguf.MODEL_ARCH.LLAMA if chats else gguf.MODEL_ARCH.BERT
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    head = config["hidden_size"] // config["num_attention_heads"]
    for theirs, stored in load_file(
        hf_hub_download(model, "model.safetensors")
    ).items():
        name = names.get_name(theirs, try_suffixes=(".weight", ".bias"))
        if name is None or theirs.startswith("pooler"):
            continue
        values = stored.astype(np.float32)
        if chats and name.endswith(("attn_q.weight", "attn_k.weight")):
            # llama.cpp rotates neighbouring rows of a head, and the original its two halves.
            halves = values.reshape(-1, 2, head // 2, values.shape[1])
            values = halves.swapaxes(1, 2).reshape(values.shape)
        if values.ndim == 1 or name.startswith(("position_embd", "token_types")):
            out.add_tensor(name, values)
        else:
            eight_bits = gguf.GGMLQuantizationType.Q8_0
            out.add_tensor(
                name, gguf.quantize(values, eight_bits), raw_dtype=eight_bits
            )
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    convert(sys.argv[1], sys.argv[2])
