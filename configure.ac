AC_PREREQ([2.69])
AC_INIT([glsl2cuda], [0.1.0])
AC_CONFIG_SRCDIR([translator/glsl2cuda.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
dnl Makefile.am makes the static libraries from the same objects as the shared ones.
LT_INIT([disable-static])
AC_CHECK_TOOL([OBJCOPY], [objcopy])

AC_CHECK_PROG([FLEX], [flex], [flex])
AC_CHECK_PROG([BISON], [bison], [bison])
AS_IF([test -z "$FLEX" || test -z "$BISON"],
      [AC_MSG_ERROR([flex and bison 3.8 are needed; ./bootstrap installs them])])
AC_CHECK_PROG([HELP2MAN], [help2man], [help2man])
AM_CONDITIONAL([HAVE_HELP2MAN], [test -n "$HELP2MAN"])
AS_IF([test -z "$HELP2MAN"], [AC_MSG_WARN([without help2man there will be no manual pages])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
WARNING_CFLAGS="-Wall -Wextra"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

PKG_CHECK_MODULES([JANSSON], [jansson])
PKG_CHECK_MODULES([PICTURE], [libpng libjpeg libtiff-4 libexif])
PKG_CHECK_MODULES([XXHASH], [libxxhash])
PKG_CHECK_MODULES([KISSFFT], [kissfft-float])
PKG_CHECK_MODULES([GL], [epoxy])
PKG_CHECK_MODULES([SDL], [sdl2 SDL2_ttf])
PKG_CHECK_MODULES([CHECK], [check])
AC_ARG_VAR([CSV_LIBS], [linker flags for libcsv, which has no file for pkg-config])
AS_IF([test -z "$CSV_LIBS"], [AC_CHECK_LIB([csv], [csv_parse], [CSV_LIBS=-lcsv],
      [AC_MSG_ERROR([libcsv is needed; ./bootstrap installs it])])])
dnl For the linter. setup.py names the headers of the Python that it runs in.
PKG_CHECK_MODULES([PYTHON], [python3], [], [:])

dnl The CUDA toolkit is looked for under --with-cuda, then $CUDA_HOME, beside nvcc, and in the
dnl usual places.
AC_ARG_WITH([cuda],
    [AS_HELP_STRING([--with-cuda=DIR], [the CUDA toolkit, 12.0 or later @<:@default: search@:>@])],
    [], [with_cuda=auto])
AC_PATH_PROG([NVCC], [nvcc])
AS_CASE([$with_cuda],
    [no], [cuda_candidates=],
    [yes|auto], [cuda_candidates="$CUDA_HOME ${NVCC%/bin/nvcc} /usr/local/cuda /opt/cuda /usr"],
    [cuda_candidates=$with_cuda])
AC_MSG_CHECKING([for the CUDA toolkit])
cuda_root=no
for root in $cuda_candidates; do
    dnl conda has the headers and libraries only under targets/.
    for target in "$root" "$root"/targets/*-linux; do
        cuda_include=$target/include
        cuda_version=`$SED -n 's/^@%:@define CUDART_VERSION  *//p' "$cuda_include/cuda_runtime_api.h" 2>/dev/null`
        test -f "$cuda_include/nvrtc.h" && test -f "$cuda_include/cuda.h" &&
            test "${cuda_version:-0}" -ge 12000 || continue
        for dir in "$target/lib64" "$target/lib" "$target"/lib/*-linux-gnu; do
            if test -f "$dir/libnvrtc.so" && test -f "$dir/libcudart.so"; then
                cuda_root=$root
                CUDA_LIBDIR=$dir
                break 3
            fi
        done
    done
done
AC_MSG_RESULT([$cuda_root])
NVCC=
AS_IF([test "$cuda_root" != no], [
    AC_DEFINE([HAVE_CUDA], [1], [Define to 1 if the CUDA toolkit is present.])
    AC_DEFINE_UNQUOTED([CUDA_LIBDIR], ["$CUDA_LIBDIR"], [Where the CUDA libraries are.])
    test "$cuda_root" = /usr || CUDA_CFLAGS="-isystem $cuda_include"
    CUDA_LIBS="-L$CUDA_LIBDIR -Wl,-rpath,$CUDA_LIBDIR -lcudart -lnvrtc"
    test -x "$cuda_root/bin/nvcc" && NVCC=$cuda_root/bin/nvcc
], [test "$with_cuda" != auto && test "$with_cuda" != no], [
    AC_MSG_ERROR([no CUDA toolkit 12.0 or later was found; name its directory in --with-cuda=DIR])
])
AC_SUBST([CUDA_CFLAGS])
AC_SUBST([CUDA_LIBS])
AC_SUBST([CUDA_LIBDIR])
AM_CONDITIONAL([HAVE_CUDA], [test "$cuda_root" != no])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AS_IF([test "$cuda_root" = no],
      [AC_MSG_NOTICE([building without the cuda back end: it needs the CUDA toolkit, 12.0 or later])],
      [AC_MSG_NOTICE([building the cuda back end with the toolkit in $cuda_root])])
