"""Turns Whisper as OpenAI publishes it (safetensors) into CTranslate2's int8 format, without torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from asr.errors import ModelError

_TIMESTAMP_STEP = 0.02


def convert(source: Path, target: Path) -> None:
    try:
        config = json.loads((source / "config.json").read_bytes())
        generation = json.loads((source / "generation_config.json").read_bytes())
        spec = WhisperSpec(
            config["encoder_layers"],
            config["encoder_attention_heads"],
            config["decoder_layers"],
            config["decoder_attention_heads"],
        )
        with safe_open(source / "model.safetensors", framework="numpy") as tensors:
            _Weights(tensors).fill(spec)
        spec.register_vocabulary(_vocabulary(source / "tokenizer.json", config["vocab_size"]))
        spec.config.suppress_ids = generation["suppress_tokens"]
        spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
        spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    except (KeyError, ValueError, SafetensorError, FileNotFoundError) as error:
        raise ModelError(f"{source} does not hold a whole multilingual Whisper model ({error}).") from error
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    ids = Tokenizer.from_str(tokenizer_file.read_text("utf-8")).compile().get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens + [f"<|{step * _TIMESTAMP_STEP:.2f}|>" for step in range(size - len(tokens))]


class _Weights:
    def __init__(self, tensors: Any) -> None:
        self._tensors = tensors

    def fill(self, spec: WhisperSpec) -> None:
        self._affine(spec.encoder.conv1, "encoder.conv1")
        self._affine(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = self._get("decoder.embed_tokens.weight")
        for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._get(f"{side}.embed_positions.weight")
            self._norm(stack.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(stack.layer):
                name = f"{side}.layers.{number}"
                self._attention(layer.self_attention, f"{name}.self_attn", fused=["qkv"])
                if side == "decoder":
                    self._attention(layer.attention, f"{name}.encoder_attn", fused=["q", "kv"])
                self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
                self._affine(layer.ffn.linear_0, f"{name}.fc1")
                self._affine(layer.ffn.linear_1, f"{name}.fc2")

    def _attention(self, spec: Any, name: str, fused: list[str]) -> None:
        query_bias = self._get(f"{name}.q_proj.bias")
        biases = {"q": query_bias, "k": np.zeros_like(query_bias), "v": self._get(f"{name}.v_proj.bias")}
        for linear, parts in zip(spec.linear[:-1], fused, strict=True):
            linear.weight = np.concatenate([self._get(f"{name}.{part}_proj.weight") for part in parts])
            linear.bias = np.concatenate([biases[part] for part in parts])
        self._affine(spec.linear[-1], f"{name}.out_proj")
        self._norm(spec.layer_norm, f"{name}_layer_norm")

    def _affine(self, spec: Any, name: str) -> None:
        spec.weight, spec.bias = self._get(f"{name}.weight"), self._get(f"{name}.bias")

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._get(f"{name}.weight"), self._get(f"{name}.bias")

    def _get(self, name: str) -> np.ndarray:
        return np.asarray(self._tensors.get_tensor(f"model.{name}"), np.float32)
