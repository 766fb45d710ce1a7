#include "base/error.h"

#include <errno.h>

G_DEFINE_QUARK(bouton_error, bouton_error)

BoutonError bouton_error_from_errno(int errno_value) {
  switch (errno_value) {
  case EACCES:
  case EEXIST:
  case EISDIR:
  case ELOOP:
  case ENAMETOOLONG:
  case ENOENT:
  case ENOTDIR:
  case EPERM:
  case EROFS:
    return BOUTON_ERROR_INPUT;
  default:
    return BOUTON_ERROR_HOST;
  }
}
