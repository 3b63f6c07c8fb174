C     From Appendix E of David Baskin's dissertation, copyright 1977.
C     Eliminates predictor IP from the variables that follow it.
      SUBROUTINE GAUSS(IB,IS,IP,C,KP)                                   GAUS0001
      DIMENSION C(11,11,11)                                             GAUS0002
      LB=IP+1                                                           GAUS0003
      DO 1 L=LB,KP                                                      GAUS0004
      C(IS,IP,L)=C(IB,IP,L)/C(IB,IP,IP)                                 GAUS0005
      DO 1 M=L,KP                                                       GAUS0006
    1 C(IS,L,M)=C(IB,L,M)-C(IB,IP,M)*C(IS,IP,L)                         GAUS0007
      RETURN                                                            GAUS0008
      END                                                               GAUS0009
