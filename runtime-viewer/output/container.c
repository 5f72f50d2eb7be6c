/* The kinds of film file that we write. */
#include "runtime-viewer/output/container.h"

#include "runtime-viewer/media/y4m.h"
#include "support/paths.h"

#include <string.h>
#include <strings.h>

/* A palette for each frame, since one for the whole film would keep every frame in memory. */
#define PALETTES "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1"

static const Container containers[] = {
    {".y4m", NULL, "rawvideo", "rawvideo", .timing = TIMING_EVEN, .untagged = true},
    {".mp4",
     "mp4",
     "h264",
     NULL,
     " aac mp3 ac3 eac3 alac opus ",
     {"-movflags", "+faststart"},
     .for_players = true},
    {".mov", "mov", "h264", "prores",
     " aac mp3 ac3 eac3 alac pcm_s16le pcm_s16be pcm_s24le pcm_s24be pcm_f32le ",
     .for_players = true},
    {".mkv", "matroska", "h264", "ffv1", .sounds = ""},
    {".webm", "webm", "vp9", "vp9", .sounds = " opus vorbis "},
    {".nut", "nut", "ffv1", "ffv1", "", .untagged = true},
    {".avi", "avi", "mpeg4", NULL, " mp3 ac3 pcm_s16le ", .timing = TIMING_EVEN, .untagged = true},
    {".gif", "gif", "gif", .options = {"-vf", PALETTES}, .timing = TIMING_GIF},
};

const Container *container_of(const char *path) {
    const char *extension = is_y4m_path(path) ? ".y4m" : path_extension(path);
    for (size_t i = 0; i < sizeof containers / sizeof *containers; i++)
        if (strcasecmp(extension, containers[i].extension) == 0)
            return &containers[i];
    return NULL;
}

bool container_copies_sound(const Container *container, const char *codec) {
    char word[sizeof(Tag) + 2];
    snprintf(word, sizeof word, " %s ", codec);
    return !*container->sounds || strstr(container->sounds, word);
}
