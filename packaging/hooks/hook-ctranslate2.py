"""On Windows, CTranslate2 opens the libraries in its folder by path."""

from PyInstaller.utils.hooks import collect_dynamic_libs

binaries = collect_dynamic_libs("ctranslate2", search_patterns=["*.dll"])
