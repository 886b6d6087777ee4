! prinax_mpi.h, name for name. scripts/declare writes this file: edit the header instead.
module prinax_mpi_c
    use, intrinsic :: iso_c_binding
    use prinax_c, only: prinax_view
    implicit none
    private
    public :: prinax_mpi_fit_f
    public :: prinax_mpi_transform_f
    public :: prinax_mpi_project_f
    public :: prinax_mpi_diagnose_f
    public :: prinax_mpi_varimax_f
    public :: prinax_mpi_stream_create_f
    public :: prinax_mpi_stream_push_f
    public :: prinax_mpi_stream_solve_f
    public :: prinax_mpi_agree_f

    interface
        integer(c_int32_t) function prinax_mpi_fit_f(comm, split, x, options, model, &
                scores) bind(c)
            import
            integer(c_int), value :: comm
            integer(c_int32_t), value :: split
            type(prinax_view), intent(in), optional :: x
            type(c_ptr), value :: options
            type(c_ptr), intent(inout), optional :: model
            type(prinax_view), intent(in), optional :: scores
        end function
        integer(c_int32_t) function prinax_mpi_transform_f(comm, model, x, scores, &
                components, whitening, threads) bind(c)
            import
            integer(c_int), value :: comm
            type(c_ptr), value :: model
            type(prinax_view), intent(in), optional :: x
            type(prinax_view), intent(in), optional :: scores
            integer(c_int64_t), value :: components
            integer(c_int32_t), value :: whitening
            integer(c_int32_t), value :: threads
        end function
        integer(c_int32_t) function prinax_mpi_project_f(comm, model, x, projection, &
                components, threads) bind(c)
            import
            integer(c_int), value :: comm
            type(c_ptr), value :: model
            type(prinax_view), intent(in), optional :: x
            type(prinax_view), intent(in), optional :: projection
            integer(c_int64_t), value :: components
            integer(c_int32_t), value :: threads
        end function
        integer(c_int32_t) function prinax_mpi_diagnose_f(comm, model, x, scores, t2, q, &
                components, threads) bind(c)
            import
            integer(c_int), value :: comm
            type(c_ptr), value :: model
            type(prinax_view), intent(in), optional :: x
            type(prinax_view), intent(in), optional :: scores
            type(prinax_view), intent(in), optional :: t2
            type(prinax_view), intent(in), optional :: q
            integer(c_int64_t), value :: components
            integer(c_int32_t), value :: threads
        end function
        integer(c_int32_t) function prinax_mpi_varimax_f(comm, model, normalize, rotation, &
                patterns, variances, components, threads) bind(c)
            import
            integer(c_int), value :: comm
            type(c_ptr), value :: model
            integer(c_int32_t), value :: normalize
            type(prinax_view), intent(in), optional :: rotation
            type(prinax_view), intent(in), optional :: patterns
            real(c_double), intent(inout), optional :: variances(*)
            integer(c_int64_t), value :: components
            integer(c_int32_t), value :: threads
        end function
        integer(c_int32_t) function prinax_mpi_stream_create_f(comm, split, columns, &
                options, stream) bind(c)
            import
            integer(c_int), value :: comm
            integer(c_int32_t), value :: split
            integer(c_int64_t), value :: columns
            type(c_ptr), value :: options
            type(c_ptr), intent(inout), optional :: stream
        end function
        integer(c_int32_t) function prinax_mpi_stream_push_f(comm, stream, x, weights, &
                threads) bind(c)
            import
            integer(c_int), value :: comm
            type(c_ptr), value :: stream
            type(prinax_view), intent(in), optional :: x
            real(c_double), intent(in), optional :: weights(*)
            integer(c_int32_t), value :: threads
        end function
        integer(c_int32_t) function prinax_mpi_stream_solve_f(comm, stream, options, &
                model) bind(c)
            import
            integer(c_int), value :: comm
            type(c_ptr), value :: stream
            type(c_ptr), value :: options
            type(c_ptr), intent(inout), optional :: model
        end function
        integer(c_int32_t) function prinax_mpi_agree_f(comm, status, sentence) bind(c)
            import
            integer(c_int), value :: comm
            integer(c_int32_t), value :: status
            character(kind=c_char), intent(in), optional :: sentence(*)
        end function
    end interface
end module
