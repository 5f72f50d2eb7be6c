/* Words that C++, CUDA's headers or the C headers behind them have taken, each between spaces. */
#ifndef G2C_EMIT_RESERVED_WORDS_H
#define G2C_EMIT_RESERVED_WORDS_H

/* Keywords and macros of up to three letters. */
static const char short_words[] = " and asm new not or try xor EIO EOF M_E NAN ";

/* Longer ones, in lower case. */
static const char lower_case_words[] =
    " alignas alignof alloca and_eq assert assert_perror auto be16toh be32toh be64toh bitand bitor "
    "case catch char char16_t char32_t char8_t class co_await co_return co_yield compl concept "
    "const_cast consteval constexpr constinit decltype default delete double dynamic_cast enum "
    "errno explicit export extern friend glsl goto htobe16 htobe32 htobe64 htole16 htole32 "
    "htole64 i386 inline isalnum_l isalpha_l isascii isascii_l isblank_l iscntrl_l isdigit_l "
    "isgraph_l islower_l isprint_l ispunct_l isspace_l issubnormal isupper_l isxdigit_l le16toh "
    "le32toh le64toh linux long math_errhandling mutable namespace noexcept not_eq nullptr "
    "offsetof operator or_eq private protected public register reinterpret_cast requires short "
    "signed sizeof static static_assert static_cast stderr stdin stdout strdupa strndupa switch "
    "template this thread_local throw toascii toascii_l typedef typeid typename typeof uniform "
    "union unix unsigned using virtual volatile wchar_t xor_eq ";

/* Other macros. */
static const char upper_case_words[] =
    " AIO_PRIO_DELTA_MAX BC_BASE_MAX BC_DIM_MAX BC_SCALE_MAX BC_STRING_MAX BIG_ENDIAN BOOL_MAX "
    "BOOL_WIDTH BUFSIZ BYTE_ORDER CHARCLASS_NAME_MAX CHAR_BIT CHAR_MAX CHAR_MIN CHAR_WIDTH "
    "CLOCKS_PER_SEC COLL_WEIGHTS_MAX DECIMAL_DIG DELAYTIMER_MAX E2BIG EACCES EADDRINUSE "
    "EADDRNOTAVAIL EADV EAFNOSUPPORT EAGAIN EALREADY EBADE EBADF EBADFD EBADMSG EBADR EBADRQC "
    "EBADSLT EBFONT EBUSY ECANCELED ECHILD ECHRNG ECOMM ECONNABORTED ECONNREFUSED ECONNRESET "
    "EDEADLK EDEADLOCK EDESTADDRREQ EDOM EDOTDOT EDQUOT EEXIST EFAULT EFBIG EHOSTDOWN "
    "EHOSTUNREACH EHWPOISON EIDRM EILSEQ EINPROGRESS EINTR EINVAL EISCONN EISDIR EISNAM "
    "EKEYEXPIRED EKEYREJECTED EKEYREVOKED EL2HLT EL2NSYNC EL3HLT EL3RST ELIBACC ELIBBAD ELIBEXEC "
    "ELIBMAX ELIBSCN ELNRNG ELOOP EMEDIUMTYPE EMFILE EMLINK EMSGSIZE EMULTIHOP ENAMETOOLONG "
    "ENAVAIL ENETDOWN ENETRESET ENETUNREACH ENFILE ENOANO ENOBUFS ENOCSI ENODATA ENODEV ENOENT "
    "ENOEXEC ENOKEY ENOLCK ENOLINK ENOMEDIUM ENOMEM ENOMSG ENONET ENOPKG ENOPROTOOPT ENOSPC ENOSR "
    "ENOSTR ENOSYS ENOTBLK ENOTCONN ENOTDIR ENOTEMPTY ENOTNAM ENOTRECOVERABLE ENOTSOCK ENOTSUP "
    "ENOTTY ENOTUNIQ ENXIO EOPNOTSUPP EOVERFLOW EOWNERDEAD EPERM EPFNOSUPPORT EPIPE EPROTO "
    "EPROTONOSUPPORT EPROTOTYPE ERANGE EREMCHG EREMOTE EREMOTEIO ERESTART ERFKILL EROFS ESHUTDOWN "
    "ESOCKTNOSUPPORT ESPIPE ESRCH ESRMNT ESTALE ESTRPIPE ETIME ETIMEDOUT ETOOMANYREFS ETXTBSY "
    "EUCLEAN EUNATCH EUSERS EWOULDBLOCK EXDEV EXFULL EXIT_FAILURE EXIT_SUCCESS EXPR_NEST_MAX "
    "FILENAME_MAX FOPEN_MAX HOST_NAME_MAX INFINITY INT_MAX INT_MIN INT_WIDTH IOV_MAX LINE_MAX "
    "LITTLE_ENDIAN LOGIN_NAME_MAX L_ctermid L_cuserid L_tmpnam MATH_ERREXCEPT MATH_ERRNO MAXFLOAT "
    "MAX_CANON MAX_INPUT MB_CUR_MAX MB_LEN_MAX MOD_CLKA MOD_CLKB MOD_ESTERROR MOD_FREQUENCY "
    "MOD_MAXERROR MOD_MICRO MOD_NANO MOD_OFFSET MOD_STATUS MOD_TAI MOD_TIMECONST MQ_PRIO_MAX "
    "M_1_PI M_1_PIf M_1_PIl M_2_PI M_2_PIf M_2_PIl M_2_SQRTPI M_2_SQRTPIf M_2_SQRTPIl M_Ef M_El "
    "M_LN10 M_LN10f M_LN10l M_LN2 M_LN2f M_LN2l M_LOG10E M_LOG10Ef M_LOG10El M_LOG2E M_LOG2Ef "
    "M_LOG2El M_PI M_PI_2 M_PI_2f M_PI_2l M_PI_4 M_PI_4f M_PI_4l M_PIf M_PIl M_SQRT1_2 M_SQRT1_2f "
    "M_SQRT1_2l M_SQRT2 M_SQRT2f M_SQRT2l NAME_MAX NFDBITS NGROUPS_MAX NULL NZERO PATH_MAX "
    "PDP_ENDIAN PIPE_BUF P_tmpdir RAND_MAX RENAME_EXCHANGE RENAME_NOREPLACE RENAME_WHITEOUT "
    "RE_DUP_MAX RTSIG_MAX SCHAR_MAX SCHAR_MIN SCHAR_WIDTH SEM_VALUE_MAX SHRT_MAX SHRT_MIN "
    "SHRT_WIDTH SIZE_MAX SIZE_WIDTH SSIZE_MAX TIMER_ABSTIME TIME_UTC TMP_MAX TTY_NAME_MAX "
    "UCHAR_MAX UCHAR_WIDTH UINT_MAX UINT_WIDTH ULLONG_MAX ULLONG_WIDTH ULONG_LONG_MAX ULONG_MAX "
    "ULONG_WIDTH USHRT_MAX USHRT_WIDTH WCHAR_MAX WCHAR_MIN WCHAR_WIDTH WCONTINUED WEXITED "
    "WEXITSTATUS WIFCONTINUED WIFEXITED WIFSIGNALED WIFSTOPPED WINT_MAX WINT_MIN WINT_WIDTH "
    "WNOHANG WNOWAIT WORD_BIT WSTOPPED WSTOPSIG WTERMSIG WUNTRACED ";

/* How whole families of macros start. */
static const char *const macro_prefixes[] = {
    "ADJ_",       "CLOCK_",   "CUDA",     "CU_",       "DBL_",        "FD_",      "FLT_",
    "FP_",        "GLSL_",    "HUGE_VAL", "INT16_",    "INT32_",      "INT64_",   "INT8_",
    "INTMAX_",    "INTPTR_",  "INT_FAST", "INT_LEAST", "LDBL_",       "LLONG_",   "LONG_",
    "NL_",        "PTHREAD_", "PTRDIFF_", "SEEK_",     "SIG_ATOMIC_", "SNAN",     "STA_",
    "UINT16_",    "UINT32_",  "UINT64_",  "UINT8_",    "UINTMAX_",    "UINTPTR_", "UINT_FAST",
    "UINT_LEAST", "XATTR_",   "cuda"};

/* Global functions, variables and types, without the variants that global_suffixes makes. */
static const char global_words[] =
    " FILE GlslSampler GlslTarget MAJOR_VERSION MINOR_VERSION PATCH_LEVEL a64l abort abs access "
    "acos acosh alarm aligned_alloc arc4random arc4random_buf arc4random_uniform asin asinh "
    "asprintf at_quick_exit atan atan2 atanh atexit atof atoi atol basename bcmp bcopy blockDim "
    "blockIdx bsearch bzero calloc canonicalize canonicalize_file_name cbrt ceil char1 char2 "
    "char3 char4 clearenv clearerr clock close copysign cos cosh cospi crypt ctermid cuserid "
    "daddl ddivl dfmal dim3 div dmull double1 double2 double3 double4 double4_16a double4_32a "
    "dprintf drand48 drand48_data drem dsqrtl dsubl dup ecvt erand48 erf erfc erfcinv erfcx "
    "erfinv exit exp exp10 exp2 explicit_bzero expm1 f32addf32x f32addf64 f32addf64x f32divf32x "
    "f32divf64 f32divf64x f32fmaf32x f32fmaf64 f32fmaf64x f32mulf32x f32mulf64 f32mulf64x "
    "f32sqrtf32x f32sqrtf64 f32sqrtf64x f32subf32x f32subf64 f32subf64x f32xaddf64 f32xaddf64x "
    "f32xdivf64 f32xdivf64x f32xfmaf64 f32xfmaf64x f32xmulf64 f32xmulf64x f32xsqrtf64 "
    "f32xsqrtf64x f32xsubf64 f32xsubf64x f64addf64x f64divf64x f64fmaf64x f64mulf64x f64sqrtf64x "
    "f64subf64x fabs fadd fclose fcloseall fcvt fd_mask fd_set fdim fdiv fdivide fdopen feof "
    "ferror fflush ffma ffs fgetc fgetpos fgets fileno finite float1 float2 float3 float4 "
    "flockfile floor fma fmax fmaximum fmaximum_mag fmaximum_mag_num fmaximum_num fmaxmag "
    "fmemopen fmin fminimum fminimum_mag fminimum_mag_num fminimum_num fminmag fmod fmul fopen "
    "fopencookie fork fpclassify fprintf fputc fputs fread free freopen frexp fromfp fromfpx "
    "fscanf fseek fseeko fsetpos fsqrt fsub ftell ftello ftrylockfile funlockfile fwrite gamma "
    "gcvt getc getchar getdelim getenv getline getloadavg getpayload getpt getsubopt getw grantpt "
    "gridDim hypot ilogb index initstate int1 int2 int3 int4 iscanonical iseqsig isfinite isinff "
    "isinfl isnanf isnanl isnormal issignaling iszero j0 j1 jn jrand48 kill l64a labs lcong48 "
    "ldexp ldiv lgamma libraryPropertyType link llabs lldiv llmax llmin llogb llrint llround log "
    "log10 log1p log2 logb long1 long2 long3 long4 long4_16a long4_32a longlong1 longlong2 "
    "longlong3 longlong4 longlong4_16a longlong4_32a lrand48 lrint lround main malloc max mblen "
    "mbstowcs mbtowc memccpy memchr memcmp memcpy memfrob memmem memmove mempcpy memrchr memset "
    "min mkdir mkdtemp mkostemp mkostemps mkstemp mkstemps mktemp modf mrand48 nan nearbyint "
    "nextafter nextdown nexttoward nextup nice norm norm3d norm4d normcdf normcdfinv nrand48 nv "
    "obstack obstack_printf obstack_vprintf on_exit open open_memstream pause pclose perror pipe "
    "popen posix_memalign posix_openpt pow printf program_invocation_name "
    "program_invocation_short_name pselect ptsname putc putchar putenv puts putw qecvt qfcvt "
    "qgcvt qsort quick_exit raise rand random random_data rawmemchr rcbrt read realloc "
    "reallocarray realpath remainder remove remquo rename renameat renameat2 rewind rhypot rindex "
    "rint rnorm rnorm3d rnorm4d round roundeven rpmatch rsqrt saturate scalb scalbln scalbn scanf "
    "secure_getenv seed48 select setbuf setbuffer setenv setlinebuf setpayload setpayloadsig "
    "setstate setvbuf short1 short2 short3 short4 sigabbrev_np sigdescr_np signal signbit signgam "
    "significand sin sincos sincospi sinh sinpi sleep snprintf sprintf sqrt srand srand48 srandom "
    "sscanf stat std swab sync threadIdx time truncate ullmax ullmin umax umin wait warpSize "
    "write ";

static const char *const global_suffixes[] = {"f",    "l",    "64", "f32", "f64",      "f32x",
                                              "f64x", "f128", "_r", "_l",  "_unlocked"};

#endif
