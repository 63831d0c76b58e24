"""OpenAI's Whisper, stored in CTranslate2's format and run by ONNX Runtime."""
