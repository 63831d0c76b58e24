"""OpenAI's Whisper, run by CTranslate2."""
