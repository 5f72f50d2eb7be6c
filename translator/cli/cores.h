/* How many threads or jobs the programs start by default. */
#ifndef G2C_CLI_CORES_H
#define G2C_CLI_CORES_H

/* The cores that this process may run on. */
unsigned usable_cores(void);

#endif
