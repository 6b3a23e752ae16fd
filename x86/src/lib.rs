//! The few x86-64 instructions that Tweenlet's core cannot reach without unsafe code. On other targets it is empty.
//!
//! It has no global. The standard library keeps what it has detected in one, which the C library must not.

#![no_std]
#![cfg(all(target_arch = "x86_64", target_feature = "sse2"))]

use core::arch::x86_64::{__cpuid_count, __m128i, _mm_movemask_epi8, _mm_packs_epi16, _mm_packs_epi32, _xgetbv};

/// Proof that the processor has AVX2, and that the operating system saves its registers.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// Asks the processor, which takes microseconds in a virtual machine. So keep the answer.
    pub fn detect() -> Option<Self> {
        // Neither Miri nor an enclave can ask.
        let can_ask = !cfg!(any(miri, target_env = "sgx"));
        (cfg!(target_feature = "avx2") || can_ask && has_avx2()).then_some(Self(()))
    }

    /// Calls `work`. Whatever is inlined into that is compiled for AVX2, without fused multiply-adds.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `detect` makes a `Self`.
        unsafe { with_avx2(work) }
    }
}

fn has_avx2() -> bool {
    const XGETBV_AND_AVX: u32 = 1 << 27 | 1 << 28;
    const SAVES_XMM_AND_YMM: u64 = 1 << 1 | 1 << 2;
    const AVX2: u32 = 1 << 5;
    #[allow(unused_unsafe, reason = "older compilers want it")]
    // SAFETY: every x86-64 processor has CPUID.
    let leaf = |leaf| unsafe { __cpuid_count(leaf, 0) };
    leaf(0).eax >= 7
        && leaf(1).ecx & XGETBV_AND_AVX == XGETBV_AND_AVX
        // SAFETY: the line above has found XGETBV.
        && unsafe { _xgetbv(0) } & SAVES_XMM_AND_YMM == SAVES_XMM_AND_YMM
        && leaf(7).ebx & AVX2 != 0
}

/// The top bit of each word, with that of the first as the lowest.
#[inline(always)]
pub fn sign_bits(words: [u32; 16]) -> u16 {
    // SAFETY: any bits are a vector, and this crate is empty without SSE2.
    unsafe {
        let [a, b, c, d] = core::mem::transmute::<[u32; 16], [__m128i; 4]>(words);
        _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d))) as u16
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn it_detects_what_the_standard_library_does() {
        assert_eq!(Avx2::detect().is_some(), std::is_x86_feature_detected!("avx2"));
    }

    #[test]
    fn each_word_gives_its_own_sign() {
        for bits in 0..=u16::MAX {
            let words = core::array::from_fn(|nth| u32::from(bits >> nth) << 31 | 0x7fff_ffff >> (2 * nth + 1));
            assert_eq!(sign_bits(words), bits);
        }
    }
}
