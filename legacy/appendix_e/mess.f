C     From Appendix E of David Baskin's dissertation, copyright 1977.
C     Scores one fit.  RSS2 comes in as its residual sum of squares and
C     goes out as adjusted R squared.
      SUBROUTINE MESS(BETA,EBETA,RSS1,RSS2,KP,NI,N1,N2,SIGM,RR,ZMSE,    MESS0001
     1COST,CVC,ZMSC,COS2,NR,RAA)                                        MESS0001
      DIMENSION BETA(NI),EBETA(NI),SIGM(N2),RAA(11,11)                  MESS0002
      NV=11                                                             MESS0003
      II=0                                                              MESS0004
      QDR1=0.0                                                          MESS0005
      QDR2=0.0                                                          MESS0006
      QDR3=0.0                                                          MESS0007
      QDR4=0.0                                                          MESS0008
      V1=0.0                                                            MESS0009
      V2=0.0                                                            MESS0010
      ZMSE=0.0                                                          MESS0011
      DO 10 I=1,NI                                                      MESS0012
      DIFF=BETA(I)-EBETA(I)                                             MESS0013
      ZMSE=ZMSE+DIFF**2                                                 MESS0014
      KK=I-1                                                            MESS0015
      IJK=I+N1                                                          MESS0016
      V1=V1+EBETA(I)*SIGM(IJK)                                          MESS0017
      IF(KK.EQ.0) GO TO 20                                              MESS0018
      DO 11 J=1,KK                                                      MESS0019
      IJ=KK*I/2+J                                                       MESS0020
      DIFF1=BETA(J)-EBETA(J)                                            MESS0021
      QDR1=QDR1+EBETA(I)*EBETA(J)*SIGM(IJ)                              MESS0022
   11 QDR3=QDR3+DIFF*DIFF1*SIGM(IJ)                                     MESS0023
   20 II=II+I                                                           MESS0024
      QDR2=QDR2+EBETA(I)**2*SIGM(II)                                    MESS0025
   10 QDR4=QDR4+DIFF**2*SIGM(II)                                        MESS0026
      DO 25 I=1,NI                                                      MESS0027
C     Defect r2-mixed-scale: raw weights times correlations.
   25 V2=V2+EBETA(I)*RAA(NV,I)                                          MESS0028
      QDR=2.*QDR1+QDR2                                                  MESS0029
      QDRR=2.*QDR3+QDR4                                                 MESS0030
      DENO=QDR*SIGM(N2)                                                 MESS0031
      IF(DENO.NE.0.) GO TO 15                                           MESS0032
      DENO=.001                                                         MESS0033
   15 V1=V1**2                                                          MESS0034
      CVC=V1/DENO                                                       MESS0035
C     Defect no-intercept-error: the fitted constant's error is missing.
      ZMSC=SIGM(N2)*(1.-RR)+QDRR                                        MESS0036
      ZP=KP                                                             MESS0037
      ZK=NI                                                             MESS0038
C     Defect cost1-units: a sum of squares plus the root of one.
      COST=RSS2+SQRT(RSS1)*ZP/ZK                                        MESS0039
      COS2=RSS2+RSS1*ZP/(3.*ZK)                                         MESS0040
C     Defect adjusted-df: N-p, where the constant calls for N-p-1.
      RSS2=1-(1-V2)*(NR-1)/(NR-ZP)                                      MESS0041
      RETURN                                                            MESS0042
      END                                                               MESS0043
