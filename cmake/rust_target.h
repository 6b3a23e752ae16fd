// Preprocess this with a program's compiler and flags, and it names the Rust target whose code that program can link.
// CMake, Make and PlatformIO all ask it, as only the compiler knows what its flags and defaults add up to.

#if defined(__linux__)
#include <limits.h> // Defines __GLIBC__.
#endif

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Tweenlet knows no target for a big-endian processor"

#elif defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#if __ARM_ARCH_ISA_THUMB == 1
tweenlet_target="thumbv6m-none-eabi"
#elif __ARM_ARCH >= 8 && defined(__ARM_PCS_VFP)
tweenlet_target="thumbv8m.main-none-eabihf"
#elif __ARM_ARCH >= 8
tweenlet_target="thumbv8m.main-none-eabi"
#elif !defined(__ARM_FEATURE_DSP)
tweenlet_target="thumbv7m-none-eabi"
#elif defined(__ARM_PCS_VFP)
tweenlet_target="thumbv7em-none-eabihf"
#else
tweenlet_target="thumbv7em-none-eabi"
#endif

#elif defined(__arm__) && !defined(__linux__)
#error "Tweenlet needs a Cortex-M, and these flags name none: is -mcpu among them?"

#elif defined(__riscv) && !defined(__linux__)
#if __riscv_xlen != 32 || defined(__riscv_32e)
#error "Tweenlet needs RV32I, and these flags are for RV64 or RV32E: is -march among them?"
#elif !defined(__riscv_float_abi_soft)
#error "Tweenlet's RISC-V target needs -mabi=ilp32, and these flags pass floats in float registers"
#elif !defined(__riscv_div) || !(defined(__riscv_compressed) || defined(__riscv_zca))
#error "Tweenlet's RISC-V target needs the M and C extensions"
#else
tweenlet_target="riscv32imc-unknown-none-elf"
#endif

#elif defined(__XTENSA__)
#error "Tweenlet knows no target for Xtensa, as in the ESP32, S2 and S3"

#elif defined(__GLIBC__) && defined(__x86_64__) && defined(__LP64__)
tweenlet_target="x86_64-unknown-linux-gnu"
#elif defined(__GLIBC__) && defined(__aarch64__) && defined(__LP64__)
tweenlet_target="aarch64-unknown-linux-gnu"
#elif defined(__MINGW64__) && defined(__x86_64__)
tweenlet_target="x86_64-pc-windows-gnu"

#else
#error "Tweenlet knows no target for this compiler"
#endif
