/* The text of a pass for a GL driver. */
#ifndef G2C_PROJECT_DRIVER_TEXT_H
#define G2C_PROJECT_DRIVER_TEXT_H

#include "translator/project/draft.h"

/* `signature` and `entry` are NULL where the author writes main(). */
const char *driver_text(const Draft *draft, const char *prelude, const char *signature,
                        const char *entry);

#endif
