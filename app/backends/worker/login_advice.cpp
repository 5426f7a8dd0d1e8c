#include "backends/worker/login_advice.h"

namespace warpscope {

Message login_advice(std::string_view errors, bool is_command_missing) {
  const auto mentions = [&](std::string_view words) { return errors.find(words) != errors.npos; };
  if (mentions("Host key verification failed")) {
    if (mentions("HAS CHANGED")) {
      return tr(
          "that machine's host key has changed, so ask its administrator why before you remove the "
          "old one with ssh-keygen -R");
    }
    return tr("log in once with ssh in a terminal, to check and accept that machine's host key");
  }
  // ssh lists the methods that the server offers, such as "(publickey,password)".
  if (const std::size_t at = errors.rfind("Permission denied ("); at != errors.npos) {
    const std::string_view methods = errors.substr(at, errors.find(')', at) - at);
    if (mentions("Identity file") || mentions("no such identity"))
      return tr("ssh could not open your key file; check its path");
    if (mentions("bad permissions"))
      return tr("ssh ignored your key file because others can read it; make it private");
    if (mentions("Load key")) return tr("ssh could not load your key file; give it a private key");
    if (methods.find("password") != errors.npos || methods.find("interactive") != errors.npos) {
      return tr(
          "check the user name and the key or password. ssh can ask for a password only in a "
          "terminal, so start Warpscope from one");
    }
    return tr(
        "that machine accepted none of your keys; check the user name and its authorized_keys "
        "file, and unlock a key that has a passphrase with ssh-add");
  }
  // ssh's own errors, such as a refused connection, may follow a warning about a missing key.
  if (!is_command_missing && (mentions("ssh: ") || mentions("Identity file"))) return {};
  if (is_command_missing || mentions("No such file") || mentions("not found"))
    return tr("unpack Warpscope on the remote machine, and give its path with --remote-program");
  return {};
}

}  // namespace warpscope
