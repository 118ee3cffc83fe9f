; Tauri's uninstaller looks for a login entry and for data under names that the app does not use.

!macro NSIS_HOOK_PREUNINSTALL
  ${If} $DeleteAppDataCheckboxState = 1
  ${AndIf} $UpdateMode <> 1
    nsExec::Exec '"$INSTDIR\living-tree.exe" reset --yes'
  ${Else}
    ; Being killed would leave a still as the desktop's wallpaper.
    nsExec::Exec '"$INSTDIR\living-tree.exe" quit'
  ${EndIf}
  Pop $0
!macroend

!macro NSIS_HOOK_POSTUNINSTALL
  ; An installer that upgrades runs the old uninstaller in place. Otherwise a copy of it runs.
  ${If} $UpdateMode <> 1
  ${AndIf} $EXEDIR != $INSTDIR
    DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" "living-tree"
  ${EndIf}
!macroend
