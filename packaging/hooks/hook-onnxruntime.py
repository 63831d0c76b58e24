"""The Python module holds the whole runtime, so its second copy, the C library, is left out."""

from PyInstaller.utils.hooks import collect_dynamic_libs

binaries = collect_dynamic_libs("onnxruntime", search_patterns=["*providers_shared*"])
