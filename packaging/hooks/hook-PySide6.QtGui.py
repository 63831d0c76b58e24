"""Only the plug-ins that the window uses. The rest would bring in QML, GTK, and a keyboard that is under the GPL."""

import re

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

_USED = re.compile(
    r"[/\\](lib)?(qwindows|qcocoa|qxcb|qwayland|qoffscreen|qsvg|qsvgicon|qxdgdesktopportal"
    r"|xdg-shell|adwaita|bradient|(compose|ibus)platforminputcontextplugin)\.\w+$"
)

hiddenimports, plugins, datas = add_qt6_dependencies(__file__)
binaries = [(source, folder) for source, folder in plugins if _USED.search(source)]
