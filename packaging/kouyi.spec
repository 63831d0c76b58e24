"""For PyInstaller: freezes the installed wheel into one folder. `packaging/build` runs it."""

import argparse
import plistlib
import sys
from pathlib import Path

HERE = Path(SPECPATH)
sys.path.insert(0, SPECPATH)

import contents
import notices
from kouyi.version import VERSION

parser = argparse.ArgumentParser()
for option in ("--recogniser", "--icons", "--licences"):
    parser.add_argument(option, type=lambda path: Path(path).absolute(), required=True)
args = parser.parse_args()

app = Analysis(
    [str(HERE / "launcher.py")],
    hiddenimports=contents.own_modules(),
    datas=[*contents.own_data(), contents.recogniser(args.recogniser)],
    hookspath=[str(HERE / "hooks")],
    excludes=contents.UNUSED_MODULES,
    module_collection_mode=dict.fromkeys(contents.REPLACEABLE_MODULES, "py"),
)
app.binaries = list(filter(contents.is_wanted, app.binaries))
app.datas = list(filter(contents.is_wanted, app.datas))
if sys.platform == "linux":
    # It would load Qt into every command and worker, and pass our Qt plug-ins on to the desktop's own programs.
    app.scripts = [script for script in app.scripts if script[0] != "pyi_rth_pyside6"]

args.licences.write_text(notices.for_bundle([*app.pure, *app.binaries, *app.datas]), encoding="utf-8")
app.datas.append((args.licences.name, str(args.licences), "DATA"))

modules = PYZ(app.pure)


def program(name, **options):
    return EXE(modules, app.scripts, name=name, exclude_binaries=True, **options)


if sys.platform == "win32":
    # A Windows program either has a console or has none, so the commands and the window each need their own.
    shared = {"icon": str(args.icons / "kouyi.ico"), "manifest": str(HERE / "windows" / "app.manifest")}
    programs = [program("kouyi", **shared), program("kouyi-window", console=False, **shared)]
else:
    programs = [program("kouyi", console=sys.platform == "linux")]
folder = COLLECT(*programs, app.binaries, app.datas, name="kouyi")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Kouyi.app",
        version=VERSION,
        icon=str(args.icons / "kouyi.icns"),
        info_plist=plistlib.loads((HERE / "macos" / "Info.plist").read_bytes()),
    )
