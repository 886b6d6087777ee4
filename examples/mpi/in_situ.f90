! POD in situ. A solver carries a dye round a ring of unequal cells, and pushes each step's snapshot
! to a stream. Halfway it writes a checkpoint, and restarts from it on one rank fewer.
program in_situ
    use, intrinsic :: iso_fortran_env, only: real64
    use mpi_f08
    use prinax
    use prinax_mpi
    implicit none
    integer, parameter :: cells = 600, steps = 300, max_rank = 24, modes = 6
    real(real64), parameter :: turn = 2*acos(-1.0_real64), dt = 0.5_real64/cells
    real(real64) :: volume(cells), dye(cells)
    real(real64) :: snapshots(cells, steps) = 0 ! only to judge the result: a real run keeps none
    type(MPI_Comm) :: fewer
    type(prinax_stream) :: stream
    integer :: provided, rank, ranks, writers, first, last, i

    call MPI_Init_thread(MPI_THREAD_FUNNELED, provided)
    volume = [((1 + 0.4_real64*sin(turn*i/cells))/cells, i=1, cells)]
    dye = [(exp(-((i - 100)/25.0_real64)**2), i=1, cells)]

    call take_cells(MPI_COMM_WORLD)
    call prinax_mpi_stream_create(MPI_COMM_WORLD, prinax_split_columns, stream, last - first + 1, &
                                  column_weights=sqrt(volume(first:last)), max_rank=max_rank, &
                                  keep_scores=.true.)
    call run(MPI_COMM_WORLD, 1, steps/2)
    call prinax_save(stream, checkpoint(rank))
    writers = ranks

    ! This stands for the solver's own checkpoint, and a new job.
    call gather(MPI_COMM_WORLD, dye)
    call MPI_Comm_split(MPI_COMM_WORLD, merge(0, MPI_UNDEFINED, rank < max(1, ranks - 1)), 0, fewer)
    if (fewer /= MPI_COMM_NULL) then
        call take_cells(fewer)
        call restart()
        call run(fewer, steps/2 + 1, steps)
        call judge(fewer)
    end if
    call MPI_Finalize()

contains

    subroutine take_cells(comm)
        type(MPI_Comm), intent(in) :: comm
        call MPI_Comm_rank(comm, rank)
        call MPI_Comm_size(comm, ranks)
        first = rank*cells/ranks + 1
        last = (rank + 1)*cells/ranks
    end subroutine

    ! Upwind finite volumes, at unit speed.
    subroutine run(comm, from, to)
        type(MPI_Comm), intent(in) :: comm
        integer, intent(in) :: from, to
        real(real64) :: inflow
        integer :: step
        do step = from, to
            call MPI_Sendrecv(dye(last), 1, MPI_DOUBLE_PRECISION, modulo(rank + 1, ranks), 0, &
                              inflow, 1, MPI_DOUBLE_PRECISION, modulo(rank - 1, ranks), 0, &
                              comm, MPI_STATUS_IGNORE)
            dye(first:last) = dye(first:last) + &
                dt*([inflow, dye(first:last - 1)] - dye(first:last))/volume(first:last)
            call prinax_mpi_stream_push(comm, stream, dye(first:last))
            snapshots(first:last, step) = dye(first:last)
        end do
        do step = from, to
            call gather(comm, snapshots(:, step))
        end do
    end subroutine

    ! Where the whole would not fit in a rank, load only the slices that overlap its cells.
    subroutine restart()
        type(prinax_stream) :: slices(writers), whole
        integer :: writer
        do writer = 1, writers
            call prinax_load(slices(writer), checkpoint(writer - 1))
        end do
        call prinax_join(slices, whole)
        call prinax_slice(whole, first, last - first + 1, stream)
    end subroutine

    subroutine judge(comm)
        type(MPI_Comm), intent(in) :: comm
        type(prinax_model) :: pod, exact
        real(real64) :: shortfall(modes), scores(modes, steps), rounding
        call prinax_mpi_stream_solve(comm, stream, pod, components=modes)
        call prinax_fit(exact, snapshots, dim=2, components=modes, column_weights=sqrt(volume), &
                        scores=scores)
        shortfall = exact%variances - pod%variances
        rounding = 1e-9_real64*exact%variances(1)
        if (any(shortfall < -rounding .or. shortfall > pod%variance_bound + rounding)) &
            error stop "a variance is outside its bound"
        if (maxval(abs(pod%axes - exact%axes(first:last, :))) > 1e-6_real64) &
            error stop "the modes are not those of the exact fit"
        if (maxval(abs(pod%stream_scores - transpose(scores))) > 1e-6_real64) &
            error stop "the time coefficients are not those of the exact fit"
        if (rank > 0) return
        print "(a, *(f9.6))", "shares of the energy", pod%ratios
        print "(a, es9.2)", "each variance is too low by at most", pod%variance_bound
    end subroutine

    ! Gives every rank the whole of a field.
    subroutine gather(comm, field)
        type(MPI_Comm), intent(in) :: comm
        real(real64), intent(inout) :: field(cells)
        field(:first - 1) = 0
        field(last + 1:) = 0
        call MPI_Allreduce(MPI_IN_PLACE, field, cells, MPI_DOUBLE_PRECISION, MPI_SUM, comm)
    end subroutine

    function checkpoint(writer) result(path)
        integer, intent(in) :: writer
        character(17) :: path
        write (path, "(a, i6.6, a)") "pod-", writer, ".prinax"
    end function
end program
