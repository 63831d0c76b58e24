"""The library's own hook loads only on a machine where a sound server is running."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("soundcard", includes=["*.h"])
