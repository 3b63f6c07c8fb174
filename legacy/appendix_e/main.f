C     APPENDIX E OF DAVID BASKIN, AN EMPIRICAL COMPARISON OF THREE
C     TECHNIQUES FOR THE SELECTION OF A SUBSET OF PREDICTOR VARIABLES,
C     CITY UNIVERSITY OF NEW YORK, 1977.  COPYRIGHT DAVID BASKIN 1977.
C
C     Rebuilt from a damaged scan; ../repairs.csv lists each departure.
C     Upper-case comments are his and mixed-case comments are ours.
C     Columns 73-80 number his statements, and say HOST on ours.
C     Host: MAIN is a subroutine; its caller opens units 5 and 6.
      SUBROUTINE MAIN77(NPOP,NROWS,NSAMP,SEED0,IFAIL)                   HOST0001
      USE HOST                                                          HOST0002
C     Host: every dimension of 25 is now NROWS, and XY(10) is XY(11).
      DIMENSION SIGM(66),SGMXX(66),SGMXX1(66),TA(11,NROWS),A(NROWS,11)  MAIN0001
      DIMENSION FB(11),JX(10),IH(11),DM(NROWS,11),MX(11),EB(11),REB(11) MAIN0002
      DIMENSION TAA(11,11),XY(11),B(11),RVEC(NROWS,11),ICRV(11),VAS(66) MAIN0003
      DIMENSION RRB(11,11),IIH(11),TDM(11,NROWS),TXX(11,11)             MAIN0004
      DIMENSION ISGXX(11,11),VA(66),AA(11,11),YA(66),RINI(9)            MAIN0005
      DIMENSION C(11,11,11),IND(11),EE(11),RAA(11,11)                   MAIN0006
      DIMENSION BETA(11),EBETA(10,11),B1(11),RB(11),WKVEC(11),XA(66)    MAIN0007
      DOUBLE PRECISION SEED,ASEED                                       MAIN0008
      REAL ISGXX,MX,NOR                                                 MAIN0009
      DOUBLE PRECISION SEED0                                            HOST0003
C     Host: what can be read before it is set starts at zero.
      XY=0.; EB=0.; EE=0.; IKP=0; JKP=0; BRSS=0.; GRSS=0.; IFAIL=0      HOST0004
C     Host: NPOP, NSAMP, SEED0 and NROWS stand for 17, 200, 1/3 and 25.
      DO 5020 I6=1,NPOP                                                 MAIN0010
C     READ
      READ(5,1000,END=9000,ERR=9000) (SIGM(I),I=1,66)                   MAIN0011
 1000 FORMAT(11F5.0)                                                    MAIN0012
      NUN=NSAMP                                                         MAIN0013
C     Defect shared-stream: every population gets the same numbers.
      SEED=SEED0                                                        MAIN0014
      NR=NROWS                                                          MAIN0015
      NI=10                                                             MAIN0016
      NV=11                                                             MAIN0017
      N1=(NI+1)*NI/2                                                    MAIN0018
      N2=N1+NV                                                          MAIN0019
C     SETUP ALL THE COUNTERS.
C     Defect no-standard-errors: no score's square is summed.
      ARSSF=0.                                                          MAIN0020
      ARSSR=0.                                                          MAIN0021
      AMSE=0.                                                           MAIN0022
      ACVC=0.                                                           MAIN0023
      AMSC=0.                                                           MAIN0024
      ACOST=0.                                                          MAIN0025
      ARMSE=0.                                                          MAIN0026
      ARCVC=0.                                                          MAIN0027
      ARMSC=0.                                                          MAIN0028
      ABRSS=0.                                                          MAIN0029
      ABMSE=0.                                                          MAIN0030
      ABCOST=0.                                                         MAIN0031
      ABCVC=0.                                                          MAIN0032
      ABMSC=0.                                                          MAIN0033
      ABRSY=0.                                                          MAIN0034
      ABMSY=0.                                                          MAIN0035
      ABCOSY=0.                                                         MAIN0036
      ABCVY=0.                                                          MAIN0037
      ABMSY=0.                                                          MAIN0038
      ARCOST=0.                                                         MAIN0039
      NOR=0.                                                            MAIN0040
      FACOS=0.                                                          MAIN0041
      RACOS=0.                                                          MAIN0042
C     Defect bacos-unused: nothing is ever added to BACOS.
      BACOS=0.                                                          MAIN0043
      QIF=0.                                                            MAIN0044
      QIR=0.                                                            MAIN0045
      QIY=0.                                                            MAIN0046
      QIB=0.                                                            MAIN0047
      FIF=0.                                                            MAIN0048
      RIR=0.                                                            MAIN0049
      CIB=0.                                                            MAIN0050
      AIB=0.                                                            MAIN0051
C     STARTING POINT FOR GGNRM.
      ASEED=SEED                                                        MAIN0052
      WRITE(6,950) NR                                                   MAIN0053
C     Host: I4 prints what his 1X,I3 did, and has room for 1000.
  950 FORMAT(10X,'SAMPLE SIZE IS',I4/)                                  MAIN0054
      WRITE(6,1001) (SIGM(I),I=1,N2)                                    MAIN0055
 1001 FORMAT(10X,'SIGM MATRIX'//6(10X,11(F5.3,1X)/))                    MAIN0056
C     CALCULATE POP. BETA AND MULTIPLE R.
C     INVERT SIGM MATRIX.
      DO 10 I=1,N1                                                      MAIN0057
   10 SGMXX(I)=SIGM(I)                                                  MAIN0058
      KI=6                                                              MAIN0059
C     Defect unchecked-errors: he tests no IER, here or below.
      CALL LINV1P(SGMXX,NI,VA,KI,D1,D2,IER)                             MAIN0060
      IF(IER.NE.0) GO TO 9000                                           HOST0005
      K=0                                                               MAIN0061
      DO 11 I=1,NI                                                      MAIN0062
      DO 11 J=1,I                                                       MAIN0063
      K=K+1                                                             MAIN0064
      ISGXX(I,J)=VA(K)                                                  MAIN0065
   11 ISGXX(J,I)=VA(K)                                                  MAIN0066
      R=0.0                                                             MAIN0067
      DO 20 I=1,NI                                                      MAIN0068
      BETA(I)=0.0                                                       MAIN0069
      DO 20 J=1,NI                                                      MAIN0070
      JD=J+N1                                                           MAIN0071
   20 BETA(I)=BETA(I)+SIGM(JD)*ISGXX(I,J)                               MAIN0072
      DO 21 I=1,NI                                                      MAIN0073
      II=N1+I                                                           MAIN0074
   21 R=R+SIGM(II)*BETA(I)                                              MAIN0075
C     GENERATE RANDOM VECTORS.
C     SAVE SIGM IN SGMXX.
      DO 15 I=1,N2                                                      MAIN0076
   15 SGMXX1(I)=SIGM(I)                                                 MAIN0077
C     *****
      CALL GGNRM(SEED,NR,NV,SGMXX1,NR,RVEC,WKVEC,IER2)                  MAIN0078
      IF(IER2.NE.0) GO TO 9000                                          HOST0006
C     *****
      GO TO 1                                                           MAIN0079
    2 CALL GGNRM1(SEED,NR,NV,SGMXX1,NR,RVEC,WKVEC,IER2)                 MAIN0080
C SETUP MATRIX A, SYMMETRIC STORAGE MODE, CORRECTED SS AND CROSS
C PRODUCTS
C     MEAN CORRECTION.
    1 DO 16 I=1,NV                                                      MAIN0081
      MX(I)=0.0                                                         MAIN0082
      ZNR=NR                                                            MAIN0083
      DO 17 J=1,NR                                                      MAIN0084
   17 MX(I)=MX(I)+RVEC(J,I)                                             MAIN0085
   16 MX(I)=MX(I)/ZNR                                                   MAIN0086
CSUBTRACT MEANS AND FORM TRANSPOSE
      DO 18 J=1,NV                                                      MAIN0087
      DO 18 I=1,NR                                                      MAIN0088
      A(I,J)=RVEC(I,J)-MX(J)                                            MAIN0089
   18 TA(J,I)=A(I,J)                                                    MAIN0090
      CALL VMULFF(TA,A,NV,NR,NV,NV,NR,TAA,NV,IER3)                      MAIN0091
      DO 19 I=1,NV                                                      MAIN0092
      DO 19 J=1,NV                                                      MAIN0093
      RAA(I,J)=TAA(I,J)/SQRT(TAA(I,I)*TAA(J,J))                         MAIN0094
   19 C(1,I,J)=TAA(I,J)                                                 MAIN0095
CONVERT TAA INTO VECTOR FORM AND STORE IN VA AND VA1
      K=1                                                               MAIN0096
      DO 23 I=1,NV                                                      MAIN0097
      DO 23 J=1,I                                                       MAIN0098
      VA(K)=TAA(I,J)                                                    MAIN0099
      VAS(K)=TAA(I,J)                                                   MAIN0100
   23 K=K+1                                                             MAIN0101
      MN=NR+1                                                           MAIN0102
      CALL KEEP(NR*NV,RVEC); CALL KEEP(N2,VA)                           HOST0007
C     *****
C     L.S. EST. OF BETA AND RSS.
C     *****
      DO 25 I=1,NI                                                      MAIN0103
      JX(I)=1                                                           MAIN0104
   25 IH(I)=0                                                           MAIN0105
      IOPT=0                                                            MAIN0106
      CALL RLFORC(VA,NI,NR,.5,.5,JX,IH,B,IOPT,IER)                      MAIN0107
      IF(IER.NE.0) CALL FLAG(IMSL_ERROR)                                HOST0008
      DO 30 I=1,NI                                                      MAIN0108
   30 EBETA(I,1)=B(I)                                                   MAIN0109
C     STORE RSS IN RSSAL
      RSSAL=VA(N2)                                                      MAIN0110
      CALL KEEP(11,[B(1:10),RSSAL])                                     HOST0009
C     *****
C     FORWARD SELECTION
C     *****
      IIH(1)=0                                                          MAIN0111
      IOPT=0                                                            MAIN0112
C     Defect forward-removes: RLSTEP can also remove, at .50.
C     Defect forward-df: its F tests do not keep the text's N-2.
      CALL RLSTEP(VAS,NI,NR,.05,.50,IIH,FB,IOPT,IER)                    MAIN0113
      IF(IER.NE.0) CALL FLAG(IMSL_ERROR)                                HOST0010
C     STORE RSS IN RSSFW
      RSSFW=VAS(N2)                                                     MAIN0114
C     COUNT NUMBER OF VARIABLES
      IP=0                                                              MAIN0115
      DO 35 I=1,NI                                                      MAIN0116
   35 IP=IP+IIH(I)+1                                                    MAIN0117
      KP=IP/2                                                           MAIN0118
      CALL KEEP_FIT(IIH(1:10).GT.0,FB,KP,RSSFW)                         HOST0011
      CALL MESS(BETA,FB,RSSAL,RSSFW,KP,NI,N1,N2,SIGM,R,ZMSE,COST,CVC,   MAIN0119
     1ZMSC,FCOS,NR,RAA)                                                 MAIN0119
      CALL KEEP(6,[RSSFW,ZMSE,COST,FCOS,CVC,ZMSC])                      HOST0012
      QP=KP                                                             MAIN0120
      QIF=QIF+QP                                                        MAIN0121
      FIF=FIF+QP*QP                                                     MAIN0122
      ARSSF=ARSSF+RSSFW                                                 MAIN0123
      AMSE=AMSE+ZMSE                                                    MAIN0124
      ACOST=ACOST+COST                                                  MAIN0125
      ACVC=ACVC+CVC                                                     MAIN0126
      AMSC=AMSC+ZMSC                                                    MAIN0127
      FACOS=FACOS+FCOS                                                  MAIN0128
C     *****
C     * RIDGE REGRESSION.
C     *****
C     MAKEUP X'Y.
C     Defect ridge-uncentred: RVEC is not centred; there is no constant.
      DO 120 I=1,NI                                                     MAIN0129
      XY(I)=0.0                                                         MAIN0130
      DO 120 J=1,NR                                                     MAIN0131
  120 XY(I)=XY(I)+RVEC(J,I)*RVEC(J,NV)                                  MAIN0132
      DO 130 J=1,NV                                                     MAIN0133
      DO 130 I=1,NR                                                     MAIN0134
      A(I,J)=RVEC(I,J)                                                  MAIN0135
  130 TA(J,I)=RVEC(I,J)                                                 MAIN0136
      CALL VMULFF(TA,A,NV,NR,NI,NV,NR,TXX,NV,IER)                       MAIN0137
      RK=0.                                                             MAIN0138
      DO 100 KKK=1,10                                                   MAIN0139
      RK=RK+.1                                                          MAIN0140
      K=1                                                               MAIN0141
      DO 135 I=1,NI                                                     MAIN0142
      DO 135 J=1,I                                                      MAIN0143
      XA(K)=TXX(I,J)                                                    MAIN0144
  135 K=K+1                                                             MAIN0145
      II=0                                                              MAIN0146
      DO 102 I=1,NI                                                     MAIN0147
      II=II+I                                                           MAIN0148
C     Defect ridge-raw-scale: this diagonal is near NR, not 1.
  102 XA(II)=XA(II)+RK                                                  MAIN0149
      DO 3000 I=1,NI                                                    MAIN0150
 3000 RRB(I,1)=XY(I)                                                    MAIN0151
      CALL LEQT1P(XA,1,NI,RRB,NV,6,D1,D2,IER)                           MAIN0152
      IF(IER.NE.0) CALL FLAG(IMSL_ERROR)                                HOST0013
      K=KKK+1                                                           MAIN0153
      DO 103 J=1,NI                                                     MAIN0154
  103 EBETA(J,K)=RRB(J,1)                                               MAIN0155
  100 CONTINUE                                                          MAIN0156
C     CHECK EBETA.
      IK=1                                                              MAIN0157
      DO 200 I=1,NI                                                     MAIN0158
      DO 201 K=1,11                                                     MAIN0159
      DT=ABS(EBETA(I,K))                                                MAIN0160
      IF(DT.LT..05) GO TO 202                                           MAIN0161
      IF (EBETA(I,1)*EBETA(I,K).LT.0.) GO TO 202                        MAIN0162
  201 CONTINUE                                                          MAIN0163
      ICRV(I)=1                                                         MAIN0164
      GO TO 200                                                         MAIN0165
  202 ICRV(I)=0                                                         MAIN0166
  200 CONTINUE                                                          MAIN0167
      ICRV(NV)=1                                                        MAIN0168
C     SETUP MATRIX AA AND COLLAPSE TAA AND RVEC.
      IK=0                                                              MAIN0169
      DO 300 I=1,NV                                                     MAIN0170
      ITV=ICRV(I)                                                       MAIN0171
      IF(ITV.EQ.0) GO TO 300                                            MAIN0172
      IK=IK+1                                                           MAIN0173
C     Defect xy-overrun: I reaches 11, and his XY had 10 elements.
      RB(IK)=XY(I)                                                      MAIN0174
      B1(IK)=XY(I)                                                      MAIN0175
      DO 301 II=1,NR                                                    MAIN0176
      DM(II,IK)=RVEC(II,I)                                              MAIN0177
  301 TDM(IK,II)=DM(II,IK)                                              MAIN0178
  300 CONTINUE                                                          MAIN0179
C     Defect empty-ridge: IK counts the criterion, so it is never 0.
      IF(IK.EQ.0) GO TO 2                                               MAIN0180
      IIK=IK-1                                                          MAIN0181
C     Host: with IIK=0 the loops below run no times; in 1977, once.
      IF(IIK.EQ.0) CALL FLAG(EMPTY_RIDGE)                               HOST0014
      CALL VMULFF(TDM,DM,IIK,NR,IIK,NV,NR,TXX,NV,IER)                   MAIN0182
      NZ=IK*(IK+1)/2                                                    MAIN0183
      DO 304 K=1,NZ                                                     MAIN0184
  304 YA(K)=0.                                                          MAIN0185
      K=1                                                               MAIN0186
      DO 305 I=1,IIK                                                    MAIN0187
      DO 305 J=1,I                                                      MAIN0188
      YA(K)=TXX(I,J)                                                    MAIN0189
  305 K=K+1                                                             MAIN0190
      IY=6                                                              MAIN0191
      CALL LEQT1P(YA,1,IIK,B1,NV,IY,D1,D2,IER)                          MAIN0192
      IF(IER.NE.0) CALL FLAG(IMSL_ERROR)                                HOST0015
      TOTL=0.                                                           MAIN0193
      P=IIK                                                             MAIN0194
      QIR=QIR+P                                                         MAIN0195
      RIR=RIR+P*P                                                       MAIN0196
      AB=0.                                                             MAIN0197
      DO 350 I=1,IIK                                                    MAIN0198
  350 AB=AB+B1(I)                                                       MAIN0199
      BAB=AB/P                                                          MAIN0200
      DO 351 I=1,IIK                                                    MAIN0201
C     Defect ridge-k-from-weights: the spread of the weights stands in
C     for the residual sum of squares.
  351 TOTL=TOTL+(B1(I)-BAB)**2                                          MAIN0202
      ZNR=NR                                                            MAIN0203
      TOTL=TOTL/(ZNR-P)                                                 MAIN0204
      BESQ=0.                                                           MAIN0205
      DO 320 I=1,IIK                                                    MAIN0206
  320 BESQ=BESQ+B1(I)**2                                                MAIN0207
      ZKK=P*TOTL/BESQ                                                   MAIN0208
C     Defect ridge-k-cap: the text gives k no upper limit.
      ZAP=.15                                                           MAIN0209
      IF(ZKK.LT.ZAP) GO TO 321                                          MAIN0210
      ZKK=ZAP                                                           MAIN0211
  321 CALL VMULFF(TDM,DM,IIK,NR,IIK,NV,NR,TXX,NV,IER)                   MAIN0212
      DO 330 I=1,IIK                                                    MAIN0213
  330 TXX(I,I)=TXX(I,I)+ZKK                                             MAIN0214
      K=1                                                               MAIN0215
      DO 340 I=1,IIK                                                    MAIN0216
      DO 340 J=1,I                                                      MAIN0217
      VA(K)=TXX(I,J)                                                    MAIN0218
  340 K=K+1                                                             MAIN0219
      IY=6                                                              MAIN0220
      CALL LEQT1P(VA,1,IIK,RB,NV,IY,D1,D2,IER)                          MAIN0221
      IF(IER.NE.0) CALL FLAG(IMSL_ERROR)                                HOST0016
CALCULATE RSS FOR RIDGE
      RSSR=0.0                                                          MAIN0222
      DO 360 I=1,NR                                                     MAIN0223
      YHAT=0.0                                                          MAIN0224
      DO 370 J=1,IIK                                                    MAIN0225
  370 YHAT=YHAT+DM(I,J)*RB(J)                                           MAIN0226
  360 RSSR=RSSR+(RVEC(I,NV)-YHAT)**2                                    MAIN0227
      K=1                                                               MAIN0228
      DO 383 I=1,NI                                                     MAIN0229
      IF(ICRV(I).EQ.0) GO TO 382                                        MAIN0230
      REB(I)=RB(K)                                                      MAIN0231
  381 K=K+1                                                             MAIN0232
      GO TO 383                                                         MAIN0233
  382 REB(I)=0.0                                                        MAIN0234
  383 CONTINUE                                                          MAIN0235
      CALL KEEP(110,EBETA); CALL KEEP(1,[ZKK])                          HOST0017
      CALL KEEP_FIT(ICRV(1:10).GT.0,REB,IIK,RSSR)                       HOST0018
      CALL MESS(BETA,REB,RSSAL,RSSR,IIK,NI,N1,N2,SIGM,R,RMSE,RCOST,     MAIN0236
     1RCVC,RMSC,RCOS,NR,RAA)                                            MAIN0236
      CALL KEEP(6,[RSSR,RMSE,RCOST,RCOS,RCVC,RMSC])                     HOST0019
      ARSSR=ARSSR+RSSR                                                  MAIN0237
      ARMSE=ARMSE+RMSE                                                  MAIN0238
      ARCOST=ARCOST+RCOST                                               MAIN0239
      ARCVC=ARCVC+RCVC                                                  MAIN0240
      ARMSC=ARMSC+RMSC                                                  MAIN0241
      RACOS=RACOS+RCOS                                                  MAIN0242
C     *****
C     BAYES REGRESSION *
C     *****
C     Host: our RSSAL can round below 0.  No TV1 is then the least, and
C     EB, IKP and BRSS stay as the last sample left them.
      SRS=SQRT(RSSAL)                                                   MAIN0243
      IF(RSSAL.LT.0.) CALL FLAG(NEGATIVE_RSS)                           HOST0020
      CIA=RSSAL/3.                                                      MAIN0244
      ZK=NI                                                             MAIN0245
      K=NI                                                              MAIN0246
      TV=1000000.                                                       MAIN0247
      TV3=1000000.                                                      MAIN0248
      IND(1)=0                                                          MAIN0249
      M=1                                                               MAIN0250
C     Defect no-empty-subset: the search starts at one predictor.
  401 M=M+1                                                             MAIN0251
      IND(M)=IND(M-1)+1                                                 MAIN0252
  402 I1=IND(M-1)+1                                                     MAIN0253
      I2=IND(M)+1                                                       MAIN0254
      I3=IND(M)                                                         MAIN0255
      KP=K+1                                                            MAIN0256
      M1=M-1                                                            MAIN0257
      IQ=2                                                              MAIN0258
      CALL SEMI(I1,I2,I3,C,KP,IND,IQ,M1)                                MAIN0259
      RSSCA=C(I2,NV,NV)                                                 MAIN0260
      ZP=M-1                                                            MAIN0261
      TV1=RSSCA+(ZP/ZK)*SRS                                             MAIN0262
      IF(TV1-TV) 61,62,62                                               MAIN0263
   61 DO 610 I=1,NI                                                     MAIN0264
  610 EB(I)=0.0                                                         MAIN0265
      DO 620 L=2,M                                                      MAIN0266
      J=IND(L)                                                          MAIN0267
  620 EB(J)=C(I2,J,KP)                                                  MAIN0268
      IKP=ZP                                                            MAIN0269
      BRSS=RSSCA                                                        MAIN0270
      TV=TV1                                                            MAIN0271
   62 TV2=RSSCA+(ZP/ZK)*CIA                                             MAIN0272
      IF(TV2-TV3) 619,629,629                                           MAIN0273
  619 DO 6109 I=1,NI                                                    MAIN0274
 6109 EE(I)=0.0                                                         MAIN0275
      DO 6209 L=2,M                                                     MAIN0276
      J=IND(L)                                                          MAIN0277
 6209 EE(J)=C(I2,J,KP)                                                  MAIN0278
      JKP=ZP                                                            MAIN0279
      GRSS=RSSCA                                                        MAIN0280
      TV3=TV2                                                           MAIN0281
  629 IF(IND(M).LT.K) GO TO 401                                         MAIN0282
      M=M-1                                                             MAIN0283
      IND(M)=IND(M)+1                                                   MAIN0284
      IF(M.GT.1) GO TO 402                                              MAIN0285
      CALL KEEP_FIT(EB(1:10).NE.0.,EB,IKP,BRSS)                         HOST0021
      CALL MESS(BETA,EB,RSSAL,BRSS,IKP,NI,N1,N2,SIGM,R,BMSE,BCOST,      MAIN0286
     1BCVC,BMSC,BCOS,NR,RAA)                                            MAIN0286
      CALL KEEP(6,[BRSS,BMSE,BCOST,BCOS,BCVC,BMSC])                     HOST0022
      ABRSS=ABRSS+BRSS                                                  MAIN0287
      ABMSE=ABMSE+BMSE                                                  MAIN0288
      ABCOST=ABCOST+BCOST                                               MAIN0289
      ABCVC=ABCVC+BCVC                                                  MAIN0290
      ABMSC=ABMSC+BMSC                                                  MAIN0291
      PIKP=IKP                                                          MAIN0292
      QIB=QIB+PIKP                                                      MAIN0293
      CIB=CIB+PIKP*PIKP                                                 MAIN0294
      CALL KEEP_FIT(EE(1:10).NE.0.,EE,JKP,GRSS)                         HOST0023
C     Defect bayes2-alias: he passed BMS2 as both ZMSE and ZMSC, and
C     adds it to ABMSY twice.
C     Host: ZMSC won in 1977, so ZMSE goes to ZLOST, which is not read.
      CALL MESS(BETA,EE,RSSAL,GRSS,JKP,NI,N1,N2,SIGM,R,ZLOST,BCOST,     MAIN0295
     1BCV2,BMS2,BCOS2,NR,RAA)                                           MAIN0295
      CALL KEEP(6,[GRSS,BMS2,BCOST,BCOS2,BCV2,BMS2])                    HOST0024
      ABRSY=ABRSY+GRSS                                                  MAIN0296
      ABMSY=ABMSY+BMS2                                                  MAIN0297
      ABCOSY=ABCOSY+BCOS2                                               MAIN0298
      ABCVY=ABCVY+BCV2                                                  MAIN0299
      ABMSY=ABMSY+BMS2                                                  MAIN0300
      PKP=JKP                                                           MAIN0301
      QIY=QIY+PKP                                                       MAIN0302
      AIB=AIB+PKP*PKP                                                   MAIN0303
      NOR=NOR+1.                                                        MAIN0304
      CALL END_SAMPLE                                                   HOST0025
      IF(NOR.GE.NUN) GO TO 900                                          MAIN0305
      IF(NOR.GE.1) GO TO 2                                              MAIN0306
  900 ZNOR=NOR                                                          MAIN0307
      AVRSSF=ARSSF/ZNOR                                                 MAIN0308
      AVMSE=AMSE/ZNOR                                                   MAIN0309
      AVCOST=ACOST/ZNOR                                                 MAIN0310
      AVCVC=ACVC/ZNOR/R                                                 MAIN0311
      AVMSC=AMSC/ZNOR                                                   MAIN0312
      AVMSC=SIGM(N2)*(1-R)/AVMSC                                        MAIN0313
      AVRSSR=ARSSR/ZNOR                                                 MAIN0314
      AVRMSE=ARMSE/ZNOR                                                 MAIN0315
      AVRCOS=ARCOST/ZNOR                                                MAIN0316
      AVRCVC=ARCVC/ZNOR/R                                               MAIN0317
      AVRMSC=ARMSC/ZNOR                                                 MAIN0318
      AMSCR=SIGM(N2)*(1-R)/AVRMSC                                       MAIN0319
      AVBRSS=ABRSS/ZNOR                                                 MAIN0320
      AVBMSE=ABMSE/ZNOR                                                 MAIN0321
      AVBCOS=ABCOST/ZNOR                                                MAIN0322
      AVBCVC=ABCVC/ZNOR/R                                               MAIN0323
      AVBMSC=ABMSC/ZNOR                                                 MAIN0324
      AMSCB=SIGM(N2)*(1-R)/AVBMSC                                       MAIN0325
      YVBRSS=ABRSY/ZNOR                                                 MAIN0326
      YVBMSE=ABMSY/ZNOR                                                 MAIN0327
      YVBCOS=ABCOSY/ZNOR                                                MAIN0328
      AVBCVY=ABCVY/ZNOR/R                                               MAIN0329
      YVBMSC=ABMSY/ZNOR                                                 MAIN0330
      YMSCB=SIGM(N2)*(1-R)/YVBMSC                                       MAIN0331
      FAC=FACOS/ZNOR                                                    MAIN0332
      RAC=RACOS/ZNOR                                                    MAIN0333
      BAC=BACOS/ZNOR                                                    MAIN0334
      FVAR=QIF/ZNOR                                                     MAIN0335
      RVAR=QIR/ZNOR                                                     MAIN0336
      BVAR=QIB/ZNOR                                                     MAIN0337
      BVAR2=QIY/ZNOR                                                    MAIN0338
      WRITE(6,866) FVAR,RVAR,BVAR,BVAR2                                 MAIN0339
      SFIF=FIF/ZNOR                                                     MAIN0340
      SRIR=RIR/ZNOR                                                     MAIN0341
      SCIB=CIB/ZNOR                                                     MAIN0342
      SAIB=AIB/ZNOR                                                     MAIN0343
      WRITE(6,866) SFIF,SRIR,SCIB,SAIB                                  MAIN0344
  866 FORMAT(/10X,'P FORW  RIDGE  BAYES1  BAYES2',/12X,F5.1,2X,         MAIN0345
     1F5.1,5X,F5.1,6X,F5.1//)                                           MAIN0345
      WRITE(6,2100) AVRSSF,AVMSE,AVCOST,AVCVC,AVMSC,AVRSSR,AVRMSE,      MAIN0346
     1AVRCOS,AVRCVC,AMSCR,AVBRSS,AVBMSE,AVBCOS,AVBCVC,AMSCB             MAIN0346
C     Defect rss-headings: the RSS columns hold adjusted R squared.
 2100 FORMAT(20X,'      RSS       MSE      COST        I1 ',            MAIN0347
     1'       I2'/14X,'FWD',3X,5(F9.3,1X)  /14X,'RIDG',2X,              MAIN0347
     25(F9.3,1X)/14X,'BAYES',1X,5(F9.3,1X))                             MAIN0347
      WRITE(6,2101) AVRSSF,AVMSE,FAC,AVCVC,AVMSC,AVRSSR,AVRMSE,RAC,     MAIN0348
     1AVRCVC,AMSCR,YVBRSS,YVBMSE,YVBCOS,AVBCVY,YMSCB                    MAIN0348
 2101 FORMAT(20X,'      RSS       MSE     COST2        I1 ',            MAIN0349
     1'       I2'/14X,'FWD',3X,5(F9.3,1X)  /14X,'RIDG',2X,              MAIN0349
     25(F9.3,1X)/14X,'BAYES',1X,5(F9.3,1X))                             MAIN0349
      CALL END_POPULATION([AVRSSF,AVMSE,AVCOST,FAC,AVCVC,AVMSC,FVAR,    HOST0026
     1AVRSSR,AVRMSE,AVRCOS,RAC,AVRCVC,AMSCR,RVAR,                       HOST0026
     2AVBRSS,AVBMSE,AVBCOS,AVBCVC,AMSCB,BVAR,                           HOST0026
     3YVBRSS,YVBMSE,YVBCOS,AVBCVY,YMSCB,BVAR2])                         HOST0026
 5020 CONTINUE                                                          MAIN0350
C     Host: his STOP would end the Python process.
      RETURN                                                            MAIN0351
 9000 IFAIL=I6                                                          HOST0027
      END                                                               MAIN0352
