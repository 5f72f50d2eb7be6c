/* The way from a command's arguments to a player. A function that returns an int prints its error,
 * and gives the exit status. */
#ifndef G2C_RUN_APP_SETUP_H
#define G2C_RUN_APP_SETUP_H

#include "runtime-viewer/app/arguments.h"
#include "runtime-viewer/app/status.h"
#include "runtime-viewer/graph/player.h"
#include "support/files.h"
#include "support/inputs.h"

/* Opens the back end that the arguments name, and says which one `auto` took. */
int open_backend(const Arguments *arguments, Backend **backend);

void print_messages(const Arguments *arguments, const Shader *shader);

/* Reads a shader and prints its messages. `*shader` is NULL after a failure. */
int read_shader(const Arguments *arguments, const char *path, bool chained, Shader **shader);

/* The inputs, with each directory replaced by the shaders under it. */
int list_shaders(const Arguments *arguments, PathList *list);

/* The files that the arguments name, and those that the shaders and the player have read. `player`
 * may be NULL. */
Inputs inputs_of(const Arguments *arguments, Shader *const *shaders, size_t count,
                 const Player *player);

/* These fail if an output, or the one that -o names, would overwrite an input. */
bool check_spared(const Inputs *inputs, const char *output, Error *error);
bool check_out(const Arguments *arguments, Shader *const *shaders, size_t count,
               const Player *player, Error *error);

/* Gives a player the --set values and the --debug-pixel. */
bool apply_settings(const Arguments *arguments, Player *player, Error *error);

/* A player of these stages, with the --set values applied. It prints nothing. */
Player *open_player(const Arguments *arguments, Backend *backend, Shader *const *shaders,
                    size_t count, Error *error);

/* Prints a note for each live input that stays silent or black. */
void note_silent_inputs(const Player *player);

/* Frame `index` of the run that the arguments describe. */
g2c_frame frame_at(const Arguments *arguments, unsigned index);

#endif
