C     Our stand-ins for IMSL's RLSTEP and RLFORC; see docs/shims.md.
C
C     RLFORC with nothing forced.
      SUBROUTINE RLSTEP(A,M,N,ALFAI,ALFAO,IH,B,IOPT,IER)
      DIMENSION A(*),IH(*),B(*),JX(M)
      JX=0
      CALL RLFORC(A,M,N,ALFAI,ALFAO,JX,IH,B,IOPT,IER)
      END
C
C     Stepwise regression on A, the packed centred cross-products of M
C     predictors and the criterion from N rows.  JX(I)=1 forces I in.
C     IH returns +1 for in and -1 for out, B the slopes, and the last
C     element of A the residual sum of squares.
      SUBROUTINE RLFORC(A,M,N,ALFAI,ALFAO,JX,IH,B,IOPT,IER)
      DIMENSION A(*),JX(*),IH(*),B(*)
      IER=131
      IF(.NOT.(0..LE.ALFAI.AND.ALFAI.LE.ALFAO.AND.ALFAO.LE..95)) RETURN
      IH(1:M)=-1
      CALL STEPS(A,M,N,DBLE(ALFAI),DBLE(ALFAO),JX,IH,IER)
      DO I=1,M
        B(I)=0.
        IF(IH(I).GT.0) B(I)=A(M*(M+1)/2+I)
      END DO
      IOPT=-1
      END
C
      SUBROUTINE STEPS(A,M,N,ENTER,REMOVE,JX,IH,IER)
      DOUBLE PRECISION ENTER,REMOVE,CHANGE,BEST,RSS,TAIL
      DIMENSION A(*),JX(*),IH(*)
      IY=M*(M+1)/2
      IN=0
      IER=132
      DO I=1,M
        IF(JX(I).EQ.1) THEN
          IF(.NOT.(A(I*(I+1)/2).GT.0.)) RETURN
          CALL SWEEP(A,M+1,I,IH)
          IN=IN+1
        END IF
      END DO
      NTEST=0
      NENTRY=0
      DO WHILE(IN.LT.M.AND.IN.LT.N-2)
        K=0
        BEST=0.D0
        DO I=1,M
          IF(IH(I).GT.0) CYCLE
          IF(.NOT.(A(I*(I+1)/2).GT.0.)) RETURN
          CHANGE=DBLE(A(IY+I))**2/DBLE(A(I*(I+1)/2))
          IF(CHANGE.GE.BEST) THEN
            BEST=CHANGE
            K=I
          END IF
        END DO
        NTEST=NTEST+1
        IF(NTEST.GT.2*M) GO TO 130
        RSS=DBLE(A(IY+M+1))
        IF(TAIL(BEST,RSS,N-2-IN).GT.ENTER) EXIT
        CALL SWEEP(A,M+1,K,IH)
        IN=IN+1
        NENTRY=NENTRY+1
        IF(NENTRY.LT.3) CYCLE
        BEST=HUGE(BEST)
        DO I=1,M
          IF(IH(I).LT.0.OR.JX(I).EQ.1) CYCLE
          CHANGE=-DBLE(A(IY+I))**2/DBLE(A(I*(I+1)/2))
          IF(CHANGE.LE.BEST) THEN
            BEST=CHANGE
            K=I
          END IF
        END DO
        NTEST=NTEST+1
        IF(NTEST.GT.2*M) GO TO 130
        RSS=DBLE(A(IY+M+1))
        IF(TAIL(BEST,RSS+BEST,N-1-IN).GT.REMOVE) THEN
          CALL SWEEP(A,M+1,K,IH)
          IN=IN-1
        END IF
      END DO
      IER=0
      RETURN
  130 IER=130
      END
C
C     Moves variable K into the regression, or out of it, and flips
C     IH(K).  A is packed and of order NV.
      SUBROUTINE SWEEP(A,NV,K,IH)
      DOUBLE PRECISION COLUMN(NV),PIVOT
      DIMENSION A(*),IH(*)
      DO I=1,NV
        COLUMN(I)=DBLE(A(MAX(I,K)*(MAX(I,K)-1)/2+MIN(I,K)))
      END DO
      PIVOT=COLUMN(K)
      IH(K)=-IH(K)
      IJ=0
      DO I=1,NV
        DO J=1,I
          IJ=IJ+1
          IF(I.EQ.K.AND.J.EQ.K) THEN
            A(IJ)=REAL(-1.D0/PIVOT)
          ELSE IF(I.EQ.K.OR.J.EQ.K) THEN
            A(IJ)=REAL(DBLE(IH(K))*DBLE(A(IJ))/PIVOT)
          ELSE
            A(IJ)=REAL(DBLE(A(IJ))-COLUMN(I)*COLUMN(J)/PIVOT)
          END IF
        END DO
      END DO
      END
C
C     The p-value of F on 1 and NDF degrees of freedom, for a predictor
C     that accounts for PART of the sum of squares WHOLE.  This is the
C     finite series for Student's t.
      DOUBLE PRECISION FUNCTION TAIL(PART,WHOLE,NDF)
      IMPLICIT DOUBLE PRECISION (A-H,O-Z)
      PARAMETER (HALFPI=1.5707963267948966D0)
      TAIL=1.D0
      IF(.NOT.(PART.GT.0.D0)) RETURN
      TAIL=0.D0
      IF(PART.GE.WHOLE) RETURN
      SINE=SQRT(PART/WHOLE)
      COS2=1.D0-PART/WHOLE
      TERM=1.D0
      TOTAL=0.D0
      DO K=MOD(NDF,2)+2,NDF,2
        TOTAL=TOTAL+TERM
        TERM=TERM*COS2*DBLE(K-1)/DBLE(K)
      END DO
      IF(MOD(NDF,2).EQ.0) THEN
        TAIL=1.D0-SINE*TOTAL
      ELSE
        TAIL=1.D0-(ASIN(SINE)+SINE*SQRT(COS2)*TOTAL)/HALFPI
      END IF
      END
