@echo off
rem Runs Teem from its checkout on Windows, after building server\target\teem.jar if that is missing or older than its
rem sources. It does the same as the shell script beside it.
rem
rem   JAVA_HOME        the JDK to use, 17 or later; otherwise the one on the PATH
rem   TEEM_JAVA_OPTS   options for the JVM, after those of server\jvm.options
setlocal EnableExtensions DisableDelayedExpansion
set "root=%~dp0"
set "output=%root%server\target"
set "jar=%output%\teem.jar"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

"%java%" -fullversion >nul 2>&1
if errorlevel 1 goto no_java
call :check_jar
if not errorlevel 1 goto run
if not exist "%output%" mkdir "%output%"

rem The lock is a file that is held open. Windows lets one process write to it, and closes it when that process ends.
set "waited=0"
:take_lock
set "locked="
call :build_under_lock 9>"%output%\build.held"
if defined locked goto built
set /a waited+=5
if %waited% geq 1800 goto no_lock
echo teem: waiting for another build>&2
powershell -NoProfile -NonInteractive -Command "Start-Sleep 5" <nul
goto take_lock

:built
if defined failed exit /b 1

:run
"%java%" "@%root%server\jvm.options" "@%root%server\serial-gc.options" %TEEM_JAVA_OPTS% -jar "%jar%" %*
exit /b %errorlevel%

:no_java
echo teem: Java 17 or later is needed, and "%java%" does not run. Install a JDK, or set JAVA_HOME to one.>&2
exit /b 1

:no_lock
echo teem: cannot build, because "%output%\build.held" has been in use or not writable for 30 minutes.>&2
exit /b 1

rem Sets the error level if the jar must be built. Folders are compared too, which notices a source that was deleted.
:check_jar
if not exist "%jar%" exit /b 1
powershell -NoProfile -NonInteractive -Command "$built = (Get-Item -LiteralPath $env:jar).LastWriteTimeUtc; Set-Location -LiteralPath $env:root; $sources = @(Get-Item pom.xml, */pom.xml, */src/main) + @(Get-Item */src/main | Get-ChildItem -Recurse); if ($sources | Where-Object { $_.LastWriteTimeUtc -gt $built }) { exit 1 }" <nul
exit /b %errorlevel%

rem The new jar takes the old one's place by a rename, so nobody starts half of one.
:build_under_lock
set "locked=yes"
set "failed="
call :check_jar
if not errorlevel 1 exit /b 0
set "failed=yes"
echo teem: building "%jar%">&2
pushd "%root%"
call mvn -B -Dquick -Dmaven.test.skip=true "-Dteem.jar=%output%\teem.draft" package <nul >"%output%\build.log" 2>&1
set "status=%errorlevel%"
popd
if not "%status%"=="0" goto build_failed
move /y "%output%\teem.draft" "%jar%" >nul
if errorlevel 1 goto jar_in_use
set "failed="
exit /b 0

:build_failed
findstr /b /l /c:"[ERROR]" "%output%\build.log" >&2
echo teem: the build failed. It needs Maven and a JDK, 17 or later. All of its output is in "%output%\build.log".>&2
exit /b 1

:jar_in_use
echo teem: cannot replace "%jar%" while it runs. Stop the server, and try again.>&2
exit /b 1
