# libglsl2cuda-run and the program glsl2cuda-run.

# The public header includes the translator's by the name that it has once installed.
AM_CPPFLAGS += -iquote $(abs_top_srcdir)/translator

libruntime_la_SOURCES += \
    %D%/backend/backend.c \
    %D%/backend/backend.h \
    %D%/backend/cache.c \
    %D%/backend/cache.h \
    %D%/backend/cpu.c \
    %D%/backend/cpu.h \
    %D%/backend/cpu_compile.c \
    %D%/backend/cpu_tables.c \
    %D%/backend/cpu_threads.c \
    %D%/backend/exchange.c \
    %D%/backend/exchange.h \
    %D%/backend/native.c \
    %D%/backend/native.h \
    %D%/backend/staging.c \
    %D%/backend/staging.h \
    %D%/base/arrays.c \
    %D%/base/arrays.h \
    %D%/base/embedded.h \
    %D%/base/error.c \
    %D%/base/error.h \
    %D%/base/layout.c \
    %D%/base/layout.h \
    %D%/base/light.h \
    %D%/base/median.c \
    %D%/base/median.h \
    %D%/base/packing.h \
    %D%/base/pixels.c \
    %D%/base/pixels.h \
    %D%/base/planes.h \
    %D%/base/process.c \
    %D%/base/process.h \
    %D%/base/strided.h \
    %D%/base/system.c \
    %D%/base/system.h \
    %D%/glsl2cuda-run.h \
    %D%/graph/batch.c \
    %D%/graph/batch.h \
    %D%/graph/batch_textures.c \
    %D%/graph/batch_values.c \
    %D%/graph/camera.c \
    %D%/graph/camera.h \
    %D%/graph/hand_written.c \
    %D%/graph/hand_written.h \
    %D%/graph/player.c \
    %D%/graph/player.h \
    %D%/graph/settings.c \
    %D%/graph/settings.h \
    %D%/graph/shader.c \
    %D%/graph/shader.h \
    %D%/graph/stage.c \
    %D%/graph/stage.h \
    %D%/graph/stage_frame.c \
    %D%/graph/uniforms.c \
    %D%/graph/uniforms.h \
    %D%/media/bitmap.c \
    %D%/media/bitmap.h \
    %D%/media/exr.c \
    %D%/media/ffmpeg.c \
    %D%/media/ffmpeg.h \
    %D%/media/film.c \
    %D%/media/film.h \
    %D%/media/format.c \
    %D%/media/format.h \
    %D%/media/image.c \
    %D%/media/image.h \
    %D%/media/jpeg.c \
    %D%/media/jpeg.h \
    %D%/media/locate.c \
    %D%/media/locate.h \
    %D%/media/media.c \
    %D%/media/media.h \
    %D%/media/npy.c \
    %D%/media/nut.c \
    %D%/media/nut.h \
    %D%/media/orientation.c \
    %D%/media/png.c \
    %D%/media/probe.c \
    %D%/media/probe.h \
    %D%/media/radiance.c \
    %D%/media/spectrum.c \
    %D%/media/spectrum.h \
    %D%/media/tiff.c \
    %D%/media/video.c \
    %D%/media/video.h \
    %D%/media/volume.c \
    %D%/media/y4m.c \
    %D%/media/y4m.h \
    %D%/renderer.c

# Its loops are written to become vector code, which -O2 alone does not make of them.
noinst_LTLIBRARIES += %D%/libroutines.la
%C%_libroutines_la_SOURCES = %D%/backend/host_routines.c
%C%_libroutines_la_CFLAGS = $(AM_CFLAGS) -ftree-vectorize -fno-trapping-math
libruntime_la_LIBADD += %D%/libroutines.la

if HAVE_CUDA
libruntime_la_SOURCES += \
    %D%/backend/cuda.c \
    %D%/backend/cuda.h \
    %D%/backend/cuda_batch.c \
    %D%/backend/cuda_capture.c \
    %D%/backend/cuda_compile.c \
    %D%/backend/cuda_libraries.c \
    %D%/backend/cuda_libraries.h \
    %D%/backend/cuda_memory.c \
    %D%/backend/cuda_sampling.c \
    %D%/backend/cuda_staging.c \
    %D%/backend/cuda_tables.c \
    %D%/backend/cuda_texture.c
else
libruntime_la_SOURCES += %D%/backend/cuda_absent.c
endif

# The text that is compiled at run time. base/embedded.h declares it.
EMBEDDED = compat-header/host/texels.h %D%/base/planes.h %D%/base/packing.h %D%/base/light.h \
    %D%/base/strided.h %D%/backend/cuda_helpers.cu %D%/graph/stage_head.cuh %D%/graph/stage_tail.cuh
EXTRA_DIST += $(EMBEDDED)
nodist_libruntime_la_SOURCES += %D%/base/embedded.c
CLEANFILES += %D%/base/embedded.c

%D%/base/embedded.c: $(EMBEDDED)
	$(AM_V_GEN)$(EMBED)

bin_PROGRAMS += glsl2cuda-run
glsl2cuda_run_LDADD = %D%/conform/libreaders.la libcli.la $(RUNTIME_LIBS) $(SDL_LIBS) $(CSV_LIBS)
glsl2cuda_run_SOURCES = \
    %D%/cli/album.c \
    %D%/cli/album.h \
    %D%/cli/arguments.c \
    %D%/cli/bench.c \
    %D%/cli/command.h \
    %D%/cli/conform.c \
    %D%/cli/devices.c \
    %D%/cli/filter.c \
    %D%/cli/main.c \
    %D%/cli/measure.c \
    %D%/cli/measure.h \
    %D%/cli/plan.c \
    %D%/cli/plan.h \
    %D%/cli/progress.c \
    %D%/cli/progress.h \
    %D%/cli/recording.c \
    %D%/cli/recording.h \
    %D%/cli/recording_film.c \
    %D%/cli/recording_pictures.c \
    %D%/cli/recording_table.c \
    %D%/cli/render.c \
    %D%/cli/textures.c \
    %D%/output/codec.c \
    %D%/output/codec.h \
    %D%/output/container.c \
    %D%/output/container.h \
    %D%/output/destination.c \
    %D%/output/destination.h \
    %D%/output/encoding.h \
    %D%/output/exr.c \
    %D%/output/jpeg.c \
    %D%/output/name.c \
    %D%/output/name.h \
    %D%/output/npy.c \
    %D%/output/pipeline.c \
    %D%/output/pipeline.h \
    %D%/output/png.c \
    %D%/output/recorder.c \
    %D%/output/recorder.h \
    %D%/output/sound.c \
    %D%/output/sound.h \
    %D%/output/still.c \
    %D%/output/still.h \
    %D%/output/video.c \
    %D%/output/video.h \
    %D%/output/video_encoder.c \
    %D%/output/video_plan.c
