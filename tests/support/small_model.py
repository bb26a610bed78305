"""SmolLM2 as a GGUF file: a real wire format for tests, far too small to tutor.

It is published as safetensors, so the first use converts it. Its own chat template drops tools;
smol_tools.jinja keeps them.
"""

import json
import struct
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download
from platformdirs import user_cache_path

Q8 = gguf.GGMLQuantizationType.Q8_0


def convert(source, target):
    config, tokenizer = (
        json.loads((source / name).read_text("utf-8")) for name in ("config.json", "tokenizer.json")
    )
    heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(kv_heads)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // heads)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    vocabulary = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(vocabulary)
    writer.add_token_types([3 if token in special else 1 for token in vocabulary])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(Path(__file__).with_name("smol_tools.jinja").read_text("utf-8"))

    raw = np.memmap(source / "model.safetensors", mode="r")
    body = 8 + struct.unpack("<Q", raw[:8])[0]
    tensors = json.loads(bytes(raw[8:body]))
    tensors.pop("__metadata__", None)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for key, entry in tensors.items():
        start, end = entry["data_offsets"]
        bfloat16 = np.asarray(raw[body + start : body + end]).view(np.uint16)
        tensor = (bfloat16.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])
        if "q_proj" in key or "k_proj" in key:  # ggml interleaves the rotary halves.
            split = tensor.reshape(heads if "q_proj" in key else kv_heads, 2, -1, tensor.shape[1])
            tensor = split.swapaxes(1, 2).reshape(tensor.shape)
        name = names.get_name(key, try_suffixes=(".weight",))
        if tensor.ndim == 1:
            writer.add_tensor(name, tensor)
        else:
            writer.add_tensor(name, gguf.quantize(tensor, Q8), raw_dtype=Q8)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def small_model(size="135M"):
    model = user_cache_path("socratic-acp-tests", ensure_exists=True) / f"SmolLM2-{size}.gguf"
    if not model.exists():
        files = ["config.json", "tokenizer.json", "model.safetensors"]
        source = snapshot_download(f"HuggingFaceTB/SmolLM2-{size}-Instruct", allow_patterns=files)
        convert(Path(source), model.with_suffix(".part"))
        model.with_suffix(".part").replace(model)
    return model
