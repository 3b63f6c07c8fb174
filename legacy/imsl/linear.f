C     Our stand-ins for IMSL's LEQT1P, LINV1P and VMULFF.  No IMSL code
C     was used; docs/shims.md says what each must do.  A packed matrix
C     holds the lower triangle by rows.
C
C     Overwrites packed A with its Cholesky factor, the diagonal held as
C     reciprocals.  The determinant is D1*2**D2.
      SUBROUTINE FACTOR(A,N,D1,D2,IER)
      DIMENSION A(*)
      D1=1.
      D2=0.
      IER=129
      DO I=1,N
        IROW=I*(I-1)/2
        DO J=1,I
          JROW=J*(J-1)/2
          X=A(IROW+J)
          DO K=1,J-1
            X=X-A(IROW+K)*A(JROW+K)
          END DO
          IF(J.LT.I) A(IROW+J)=X*A(JROW+J)
        END DO
        IF(.NOT.(A(IROW+I)+X/REAL(16*N).GT.A(IROW+I))) RETURN
        A(IROW+I)=1./SQRT(X)
        D2=D2+REAL(EXPONENT(D1*X))
        D1=FRACTION(D1*X)
      END DO
      IER=0
      END
C
C     Overwrites B with the solution, given A from FACTOR.
      SUBROUTINE SOLVE(A,N,B)
      DIMENSION A(*),B(*)
      DO I=1,N
        IROW=I*(I-1)/2
        X=B(I)
        DO K=1,I-1
          X=X-A(IROW+K)*B(K)
        END DO
        B(I)=X*A(IROW+I)
      END DO
      DO I=N,1,-1
        X=B(I)
        DO K=I+1,N
          X=X-A(K*(K-1)/2+I)*B(K)
        END DO
        B(I)=X*A(I*(I+1)/2)
      END DO
      END
C
C     Solves A X = B for M right-hand sides of order N.  A becomes its
C     factor and B the solution; with IER=129, B is untouched.
      SUBROUTINE LEQT1P(A,M,N,B,IB,IDGT,D1,D2,IER)
      DIMENSION A(*),B(IB,*)
      CALL FACTOR(A,N,D1,D2,IER)
      IF(IER.NE.0) RETURN
      DO J=1,M
        CALL SOLVE(A,N,B(1,J))
      END DO
      END
C
C     Puts the packed inverse of A in AINV.  A becomes its factor.
      SUBROUTINE LINV1P(A,N,AINV,IDGT,D1,D2,IER)
      DIMENSION A(*),AINV(*),UNIT(N)
      CALL FACTOR(A,N,D1,D2,IER)
      IF(IER.NE.0) RETURN
      DO I=1,N
        UNIT=0.
        UNIT(I)=1.
        CALL SOLVE(A,N,UNIT)
        DO J=1,I
          AINV(I*(I-1)/2+J)=UNIT(J)
        END DO
      END DO
      END
C
C     C (L by N) = A (L by M) times B (M by N), summed in double.
      SUBROUTINE VMULFF(A,B,L,M,N,IA,IB,C,IC,IER)
      DIMENSION A(IA,*),B(IB,*),C(IC,*)
      DOUBLE PRECISION TOTAL
      IER=129
      IF(IA.LT.L.OR.IB.LT.M.OR.IC.LT.L) RETURN
      IER=0
      DO I=1,L
        DO J=1,N
          TOTAL=0.D0
          DO K=1,M
            TOTAL=TOTAL+DBLE(A(I,K))*DBLE(B(K,J))
          END DO
          C(I,J)=REAL(TOTAL)
        END DO
      END DO
      END
