; Installs for one user, with no administrator. The user's data is in $LOCALAPPDATA\kouyi, which nothing here touches.
; packaging/windows/package defines VERSION, BUILD and OUTPUT.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Kouyi"
!define WINDOW "$INSTDIR\kouyi-window.exe"

Name Kouyi
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Kouyi"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "Kouyi ${VERSION}"

!define MUI_ICON "${BUILD}\icons\kouyi.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataIsKept)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString StillOpen ${LANG_ENGLISH} "Kouyi is open. Close it, then try again."
LangString StillOpen ${LANG_SIMPCHINESE} "Kouyi 正在运行。请先关闭它，然后重试。"
LangString TooOld ${LANG_ENGLISH} "Kouyi needs Windows 10 or 11."
LangString TooOld ${LANG_SIMPCHINESE} "Kouyi 需要 Windows 10 或 11。"
LangString DataIsKept ${LANG_ENGLISH} "Kouyi will be removed. Your history, glossary and settings are kept."
LangString DataIsKept ${LANG_SIMPCHINESE} "即将卸载 Kouyi。你的历史记录、术语表和设置会保留。"

; Windows cannot replace a running program's files, and half an upgrade would leave an app that does not start.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; By name, so that nothing else in the folder is lost.
!macro RemoveApp
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "$INSTDIR\kouyi.exe"
  Delete "${WINDOW}"
  Delete "$INSTDIR\kouyi.exe"
  Delete "$INSTDIR\LICENCES.txt"
  RMDir /r "$INSTDIR\_internal"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveApp
  SetOutPath "$INSTDIR"
  File /r "${BUILD}\app\kouyi\*"
  File "${BUILD}\LICENCES.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Kouyi.lnk" "${WINDOW}"

  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
  WriteRegStr HKCU "${LISTING}" DisplayName Kouyi
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${LISTING}" Publisher "The Kouyi project"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveApp
  Delete "$SMPROGRAMS\Kouyi.lnk"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
