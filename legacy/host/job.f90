! What Python calls: the card reader and the line printer are two files.
subroutine job(cards, paper, npop, nr, nun, seed, tape, ntape, statuses, averages, ifail)
  use host
  implicit none
  character(*), intent(in) :: cards, paper
  integer, intent(in) :: npop, nr, nun, ntape
  double precision, intent(in) :: seed
  real, target :: tape(ntape), averages(26, npop)
  integer, target :: statuses(nun * npop)
  integer, intent(out) :: ifail  ! the population that stopped the run; -1 for a file error
  integer :: io

  ifail = -1
  call attach(tape, statuses, averages)
  open (5, file=cards, status='old', action='read', iostat=io)
  if (io /= 0) return
  ! Means of 200 counts often end in an exact half: round those away from zero
  open (6, file=paper, status='replace', round='compatible', iostat=io)
  if (io == 0) then
    call main77(npop, nr, nun, seed, ifail)
    close (6, iostat=io)
  end if
  close (5, iostat=io)
end subroutine

subroutine compiler(version, options)
  use iso_fortran_env, only: compiler_options, compiler_version
  implicit none
  character(200), intent(out) :: version
  character(2000), intent(out) :: options
  version = compiler_version()
  options = compiler_options()
end subroutine
