# shellcheck shell=bash
# Provides OpenGL, and the tools that the tests use, on Linux machines that have none.

has_egl_driver() {
  [[ -n ${__EGL_VENDOR_LIBRARY_FILENAMES:-}${__EGL_VENDOR_LIBRARY_DIRS:-} ]] ||
    compgen -G '/usr/share/glvnd/egl_vendor.d/*.json' >/dev/null ||
    compgen -G '/etc/glvnd/egl_vendor.d/*.json' >/dev/null
}

# True when warpscope would draw a picture with these arguments and no display is there to help.
draws_without_display() {
  [[ $(uname -s) == Linux && -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]] || return 1
  case " $* " in
    *' --help '* | *' -h '* | *' --version '* | *'.npy '*) return 1 ;;
  esac
  case ${1:-} in
    '' | -* | *.* | render | screenshot | export) return 0 ;;
    lesson) [[ ${2:-} == export ]] ;;
    *) return 1 ;;
  esac
}

# Mesa gets an environment of its own: beside the other libraries it would hide a real driver.
provide_headless_opengl() {
  has_egl_driver && return
  local mesa=${environments:?}/mesa
  one_at_a_time ensure_environment mesa
  printf '{"file_format_version": "1.0.0", "ICD": {"library_path": "%s"}}\n' \
    "$mesa/lib/libEGL_mesa.so.0" >"$mesa/driver.json"
  export __EGL_VENDOR_LIBRARY_FILENAMES=$mesa/driver.json
}

has_test_tools() {
  local tool
  for tool in Xvfb xdotool xclip python3 rsvg-convert pdftoppm convert ssh sshd srun slurmd munged wine; do
    PATH=$PATH:/usr/sbin command -v "$tool" >/dev/null || return 1
  done
  has_egl_driver && [[ $(PATH=$PATH:/sbin ldconfig -p) == *libGLX_mesa* ]]
}

provide_test_tools() {
  [[ $(uname -s) == Linux ]] || return 0
  has_test_tools && return
  local install
  if command -v apt-get >/dev/null; then
    install='apt-get update -qq && apt-get install -y -qq --no-install-recommends xvfb xdotool python3 curl'
    install+=' libgl1-mesa-dri libegl-mesa0 libglx-mesa0'
    install+=' xclip librsvg2-bin poppler-utils imagemagick fonts-open-sans fonts-liberation'
    install+=' openssh-client openssh-server slurm-client slurmctld slurmd munge wine wine64 locales'
  else
    install='dnf install -y xorg-x11-server-Xvfb xdotool python3 curl'
    install+=' mesa-dri-drivers mesa-libEGL mesa-libGL'
    install+=' xclip librsvg2-tools poppler-utils ImageMagick open-sans-fonts liberation-mono-fonts'
    install+=' openssh-clients openssh-server slurm-slurmctld slurm-slurmd munge wine glibc-locale-source'
  fi
  [[ $(id -u) == 0 ]] || fail "the tests need a display, Mesa, picture readers, SSH, Slurm and Wine: sudo sh -c '$install'"
  say "installing a display, Mesa, picture readers, SSH, Slurm and Wine for the tests"
  DEBIAN_FRONTEND=noninteractive sh -c "$install" >&2 || fail "this failed: $install"
}
