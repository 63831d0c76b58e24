"""Vosk opens its library by path, and on macOS names it .dyld."""

from PyInstaller.utils.hooks import collect_dynamic_libs

binaries = collect_dynamic_libs("vosk", search_patterns=["*.so", "*.dll", "*.dyld"])
