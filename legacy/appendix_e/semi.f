C     From Appendix E of David Baskin's dissertation, copyright 1977.
C     Adds predictor IP to the regression held in layer IB of C, and
C     leaves the result in layer IS.
      SUBROUTINE SEMI(IB,IS,IP,C,KP,IND,IA,IZ)                          SEMI0001
      DIMENSION C(11,11,11),IND(11)                                     SEMI0002
      C(IS,IP,IP)=1./C(IB,IP,IP)                                        SEMI0003
      CALL GAUSS(IB,IS,IP,C,KP)                                         SEMI0004
      IF (IA.GT.IZ) GO TO 2                                             SEMI0005
      LB=IP+1                                                           SEMI0006
      DO 1 L=IA,IZ                                                      SEMI0007
      B=C(IB,IND(L),IP)/C(IB,IP,IP)                                     SEMI0008
      C(IS,IND(L),IND(L))=C(IB,IND(L),IND(L))+B*C(IB,IND(L),IP)         SEMI0009
      DO 1 M=LB,KP                                                      SEMI0010
    1 C(IS,IND(L),M)=C(IB,IND(L),M)-B*C(IB,IP,M)                        SEMI0011
    2 RETURN                                                            SEMI0012
      END                                                               SEMI0013
