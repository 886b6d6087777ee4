! prinax: exact principal component analysis.
!
!     type(prinax_model) :: model
!     call prinax_fit(model, x, components=2)
!     print *, model%ratios
!
! A matrix is any real32 or real64 array or section of rank 2, and is used in place. An input may
! also be int8, int16 or int32, with `type` naming other bits that it holds, or a prinax_sparse.
! Observations run along dimension `dim`: x(n, p) by default, x(p, n) with dim = 2; so do scores.
! Without `stat`, a failure stops the program with its message.

module prinax_real32_to_real32
    use prinax_real32_outputs
#define INPUT real(c_float), dimension(:, :)
#include "prinax_calls.inc"
end module

module prinax_real64_to_real64
    use prinax_real64_outputs
#define INPUT real(c_double), dimension(:, :)
#include "prinax_calls.inc"
end module

module prinax_int8_to_real64
    use prinax_real64_outputs
#define INPUT integer(c_int8_t), dimension(:, :)
#include "prinax_calls.inc"
end module

module prinax_int16_to_real64
    use prinax_real64_outputs
#define INPUT integer(c_int16_t), dimension(:, :)
#include "prinax_calls.inc"
end module

module prinax_int32_to_real64
    use prinax_real64_outputs
#define INPUT integer(c_int32_t), dimension(:, :)
#include "prinax_calls.inc"
end module

module prinax_sparse_to_real64
    use prinax_real64_outputs
#define INPUT type(prinax_sparse)
#include "prinax_calls.inc"
end module

! A fit without scores matches one of the above, so it must not match these.

module prinax_int8_to_real32
    use prinax_real32_outputs
#define INPUT integer(c_int8_t), dimension(:, :)
#define SCORES_REQUIRED
#include "prinax_calls.inc"
end module

module prinax_int16_to_real32
    use prinax_real32_outputs
#define INPUT integer(c_int16_t), dimension(:, :)
#define SCORES_REQUIRED
#include "prinax_calls.inc"
end module

module prinax_int32_to_real32
    use prinax_real32_outputs
#define INPUT integer(c_int32_t), dimension(:, :)
#define SCORES_REQUIRED
#include "prinax_calls.inc"
end module

module prinax_sparse_to_real32
    use prinax_real32_outputs
#define INPUT type(prinax_sparse)
#define SCORES_REQUIRED
#include "prinax_calls.inc"
end module

module prinax
    use, intrinsic :: iso_c_binding, only: c_ptr
    use prinax_c, only: c_version => prinax_version, c_kernel_set => prinax_kernel_set, &
        prinax_ok, prinax_error_argument, prinax_error_data, prinax_error_memory, &
        prinax_error_solver, prinax_error_environment, prinax_error_io, prinax_error_format, &
        prinax_error_internal, prinax_float64, prinax_float32, prinax_int8, prinax_uint8, &
        prinax_int16, prinax_uint16, prinax_int32, prinax_float16, prinax_bfloat16, &
        prinax_route_auto, prinax_route_covariance, prinax_route_gram, prinax_route_svd, &
        prinax_route_krylov
    use prinax_handles, only: prinax_workspace
    use prinax_inputs, only: prinax_sparse, prinax_csr, prinax_csc
    use prinax_interop, only: outcome, string_at
    use prinax_models, only: prinax_model, prinax_column_name, prinax_save, prinax_load, &
        prinax_to_bytes, prinax_from_bytes
    use prinax_real32_outputs, only: prinax_model_covariance, prinax_model_precision, &
        prinax_copy_axes
    use prinax_real64_outputs, only: prinax_model_covariance, prinax_model_precision, &
        prinax_copy_axes
    use prinax_real32_to_real32
    use prinax_real64_to_real64
    use prinax_int8_to_real64
    use prinax_int16_to_real64
    use prinax_int32_to_real64
    use prinax_sparse_to_real64
    use prinax_int8_to_real32
    use prinax_int16_to_real32
    use prinax_int32_to_real32
    use prinax_sparse_to_real32
    implicit none
    private :: c_ptr, c_version, c_kernel_set, outcome, string_at, version, kernel_set

    interface prinax_version
        module procedure version
    end interface
    interface prinax_kernel_set
        module procedure kernel_set
    end interface

contains

    function version()
        character(:), allocatable :: version
        type(c_ptr) :: address
        address = c_version()
        version = string_at(address)
    end function

    ! Sets name to the kernel set in use: "avx512", "avx2", "neon" or "scalar".
    subroutine kernel_set(name, stat, errmsg)
        character(:), allocatable, intent(out) :: name
        integer, intent(out), optional :: stat
        character(*), intent(inout), optional :: errmsg
        type(outcome) :: steps
        type(c_ptr) :: address
        call steps%check(c_kernel_set(address))
        if (steps%ok()) name = string_at(address)
        call steps%report(stat, errmsg)
    end subroutine
end module
